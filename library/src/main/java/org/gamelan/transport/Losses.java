package org.gamelan.transport;

/** Hears of peers that have gone without finalizing. Thread-safe. */
public interface Losses {
  /** A process has ended. Its launcher may know why. */
  void processEnded(long process, String explanation);

  /** A process cannot be reached, and perhaps nobody else will notice. */
  void hostLost(long process, String explanation);

  /** Nobody listens for a process. Waits while it may yet turn out to have died, not finalized. */
  default void awaitWordOf(long process) throws InterruptedException {}

  /** Whether the process is known to have died, in a job that goes on without it. */
  default boolean isDead(long process) {
    return false;
  }
}
