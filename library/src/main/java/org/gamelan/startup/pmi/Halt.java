package org.gamelan.startup.pmi;

/**
 * Ends this JVM at once, without shutdown hooks, which could wait for ranks that are gone. The
 * methods never return; their result is there so that callers can write {@code throw}.
 */
final class Halt {
  private Halt() {}

  /** Ends this process and those that it started. */
  static Error now(int status) {
    try {
      for (ProcessHandle descendant : ProcessHandle.current().descendants().toList()) {
        descendant.destroyForcibly();
      }
    } finally {
      Runtime.getRuntime().halt(status);
    }
    return new AssertionError("halt returned");
  }

  /** Ends a rank whose launcher has died. Nobody is left to read a message. */
  static Error orphaned() {
    return now(1);
  }
}
