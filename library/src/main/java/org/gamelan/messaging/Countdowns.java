package org.gamelan.messaging;

/**
 * Counters that any thread may lower. A thread that does all the lowering pays no atomic
 * instruction, each of which would wait for the data that it has just written.
 */
public final class Countdowns {
  private static final int STREAK_FOR_BIAS = 2000;

  private final BiasedLock lock = new BiasedLock(STREAK_FOR_BIAS);
  private final int[] counts;

  public Countdowns(int size) {
    counts = new int[size];
    lock.allowBias();
  }

  /** Only while no thread lowers any. */
  public void set(int index, int count) {
    counts[index] = count;
  }

  /** Like {@link #lower}, where no other thread ever lowers any. */
  public boolean lowerAlone(int index, int by) {
    counts[index] -= by;
    return counts[index] == 0;
  }

  /** Returns whether that has brought the counter to 0. */
  public boolean lower(int index, int by) {
    lock.lock();
    try {
      return lowerAlone(index, by);
    } finally {
      lock.unlock();
    }
  }
}
