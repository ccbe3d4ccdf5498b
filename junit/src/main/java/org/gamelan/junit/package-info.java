/** Runs a JUnit test on every rank of a job: see {@link org.gamelan.junit.MpiTest}. */
@NullMarked
package org.gamelan.junit;

import org.jspecify.annotations.NullMarked;
