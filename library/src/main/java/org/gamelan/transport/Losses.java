package org.gamelan.transport;

/** Hears of peers that have gone without finalizing. Any thread may call it; it must not wait. */
public interface Losses {
  /** A process has ended. Its launcher may know why. */
  void processEnded(long process, String explanation);

  /** A process cannot be reached, and perhaps nobody else will notice. */
  void hostLost(long process, String explanation);
}
