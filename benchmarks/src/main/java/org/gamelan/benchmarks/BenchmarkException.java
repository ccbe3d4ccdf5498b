package org.gamelan.benchmarks;

/** A failure whose message is all that the user needs. */
final class BenchmarkException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BenchmarkException(String message) {
    super(message);
  }
}
