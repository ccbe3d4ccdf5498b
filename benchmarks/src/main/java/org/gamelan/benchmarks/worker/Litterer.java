package org.gamelan.benchmarks.worker;

import java.util.concurrent.locks.LockSupport;

/**
 * A thread that makes garbage beside a rank: 1 MiB, and then a pause of a millisecond. It rests
 * between the rank's turns, so that it takes no core from another contender.
 */
public final class Litterer {
  /** The system property that asks for it. */
  public static final String PROPERTY = "benchmark.garbage";

  private static final int PIECES = 1024;
  private static final int PIECE_BYTES = 1024;
  private static final long PAUSE_NANOS = 1_000_000;

  private final Object[] latest = new Object[PIECES];
  private final Thread thread = Thread.ofPlatform().daemon().unstarted(this::litter);
  private volatile boolean working;

  Litterer() {
    if (Boolean.getBoolean(PROPERTY)) {
      thread.start();
    }
  }

  void work() {
    working = true;
    LockSupport.unpark(thread);
  }

  void rest() {
    working = false;
  }

  private void litter() {
    while (true) {
      while (!working) {
        LockSupport.park();
      }
      for (int piece = 0; piece < PIECES; piece++) {
        latest[piece] = new byte[PIECE_BYTES];
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
  }
}
