/** The driver: it has Gamelan and the C libraries run the same rows in turn, and prints tables. */
@NullMarked
package org.gamelan.benchmarks;

import org.jspecify.annotations.NullMarked;
