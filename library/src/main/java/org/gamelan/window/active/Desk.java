package org.gamelan.window.active;

import org.gamelan.messaging.Engine;
import org.gamelan.os.Raw;

/**
 * Shared memory where one origin leaves a short batch and waits, and the target leaves the answer.
 * A word's put, get or update is then one cache line each way, with no matching at either end.
 *
 * <p>The first word says whose turn it is. The orders follow it, and the one reply that they may
 * have follows them. Whichever does not fit in that word's line starts a line of its own, since the
 * other end keeps reading the first.
 */
public record Desk(long address) {
  public static final int BYTES = 4096;

  /** Past this many ranks, a window has no desks. */
  public static final int MOST_RANKS = 256;

  // The first word, where it is not the length of a waiting batch.
  static final long DONE = 0;
  static final long FAILED = -1;

  /** The last two lines say whether the target looks here. */
  private static final int OPEN = BYTES - 2 * Raw.CACHE_LINE;

  // A few microseconds. The target may be waiting for the origin meanwhile.
  private static final int SPINS = 128;
  private static final int SPINS_PER_POLL = 32;

  /** An origin's desk, among those that start at an address. */
  public static Desk of(long desks, int origin) {
    return new Desk(desks + (long) origin * BYTES);
  }

  static boolean holds(int orderBytes, long replyBytes) {
    return orderBytes + replyBytes <= OPEN - 2 * Raw.CACHE_LINE;
  }

  /** A hint: the target looks here when it polls. */
  boolean isOpen() {
    return Raw.getIntVolatile(address + OPEN) != 0;
  }

  void setOpen(boolean open) {
    Raw.setIntRelease(address + OPEN, open ? 1 : 0);
  }

  long orders(long orderBytes) {
    return address + place(Long.BYTES, orderBytes);
  }

  long reply(long orderBytes, long replyBytes) {
    return address + place(place(Long.BYTES, orderBytes) + orderBytes, replyBytes);
  }

  private static long place(long earliest, long bytes) {
    return earliest + bytes <= Raw.CACHE_LINE
        ? earliest
        : (earliest + Raw.CACHE_LINE - 1) & -Raw.CACHE_LINE;
  }

  /** The length of the batch that waits, or else how the last one ended. */
  long stateAcquire() {
    return Raw.getLongAcquire(address);
  }

  /** False also after an error, whose words only a message can bring. */
  boolean isAnsweredSoon(Engine engine) {
    long state;
    for (int spins = 1; (state = stateAcquire()) > 0 && spins < SPINS; spins++) {
      if (spins % SPINS_PER_POLL == 0) {
        engine.progress();
      } else {
        Thread.onSpinWait();
      }
    }
    return state == DONE;
  }

  void setStateRelease(long state) {
    Raw.setLongRelease(address, state);
  }
}
