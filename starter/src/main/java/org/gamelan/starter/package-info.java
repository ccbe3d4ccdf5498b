/**
 * Finds a JDK 25 and runs a command on it. This package keeps to Java 8, for which {@code
 * NullMarked} does not compile cleanly.
 */
package org.gamelan.starter;
