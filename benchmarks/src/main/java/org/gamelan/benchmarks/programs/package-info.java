/**
 * The examples as programs that time themselves. Each has a twin in {@code src/main/c-programs}.
 */
@NullMarked
package org.gamelan.benchmarks.programs;

import org.jspecify.annotations.NullMarked;
