package org.gamelan.window.active;

import org.gamelan.messaging.Context;

/**
 * A fence or a close in one step. Each rank sends every other its last batch, with a <i>mark</i>,
 * and goes on once it has served all the marks sent to it. Batches then take the other of two tags,
 * so those of the next epoch wait at a server that still lacks a mark.
 *
 * <p>Cost: one latency, and a message to each rank. No origin hears how its orders ended, so every
 * rank's memory must be one that no other rank maps, and that cannot fail.
 */
public final class RollCall {
  /** With more, a flush and a barrier take fewer messages. */
  public static final int MOST_RANKS = 8;

  /** A bit for each other rank. */
  private final int others;

  /** The marks of the last two calls, each or-ed together. */
  private final int[] marks = new int[2];

  /** A bit for each rank whose mark has been served in the call that is under way. */
  private int heard;

  /** How many calls have all their marks. It publishes {@link #marks}. */
  private volatile int ended;

  RollCall(Context context) {
    others = ((1 << context.size()) - 1) & ~(1 << context.rank());
  }

  /** The tag of the batches that may be served now. */
  int tag() {
    return Tags.batch(ended);
  }

  /** Says that a marked batch has been served. */
  void hear(int origin, int mark) {
    int call = ended;
    marks[call & 1] = heard == 0 ? mark : marks[call & 1] | mark;
    heard |= 1 << origin;
    if (heard == others) {
      heard = 0;
      ended = call + 1;
    }
  }

  /** Whether the call of that number, from 0, has all its marks. */
  public boolean hasEnded(int call) {
    return ended - call > 0;
  }

  /** Whether all others came to a call that has just ended for a close, or all for a fence. */
  public boolean agrees(int call, boolean closing) {
    return marks[call & 1] == Order.mark(closing);
  }

  /** A rank that the call under way waits for. Only for a rank that stands still. */
  public int absentee() {
    return Integer.numberOfTrailingZeros(others & ~heard);
  }
}
