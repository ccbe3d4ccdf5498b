/** Finds a JDK 25 and runs a command on it. This package keeps to Java 8. */
@NullMarked
package org.gamelan.starter;

import org.jspecify.annotations.NullMarked;
