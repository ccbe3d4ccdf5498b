/** Loads whose amount can be chosen, and the program that runs each at two amounts. */
@NullMarked
package org.gamelan.benchmarks.growth;

import org.jspecify.annotations.NullMarked;
