/** The program that the ranks run, and its jobs. Each has a twin in {@code src/main/c}. */
@NullMarked
package org.gamelan.benchmarks.worker;

import org.jspecify.annotations.NullMarked;
