package org.gamelan.window.active;

import org.gamelan.os.Raw;

/**
 * The layout of one order in a batch: three words, and then its data, padded to a whole word. An
 * access that does not fit is cut into several orders, each of which describes all of it, so that
 * the first is refused if any would be.
 */
final class Order {
  /** The most that messaging sends in one frame. Longer data is a message of its own. */
  static final int BATCH_BYTES = 8 * 1024;

  static final int HEADER = 24;

  /** As a batch's detail: the origin wants a reply once all of it has been done. */
  static final int CONFIRM = 1;

  // As a batch's detail: the marks of a roll call.
  private static final int FENCE = 2;
  private static final int CLOSE = 4;

  /**
   * As an empty batch's detail: like {@link #CONFIRM}, for a batch at the origin's {@link Desk}.
   */
  static final int REMIND = 8;

  // What to do.
  static final int PUT = 0;
  static final int LONG_PUT = 1;
  static final int GET = 2;
  static final int ACCUMULATE = 3;
  static final int GET_ACCUMULATE = 4;

  /** Its data is a word of expected bits, and then the new element. */
  static final int COMPARE_AND_SWAP = 5;

  /** Stores the datatype that follows the batch in a slot. */
  static final int DEFINE = 6;

  /** The operation is 1 for an exclusive lock, here and in {@link #UNLOCK}. */
  static final int LOCK = 7;

  static final int UNLOCK = 8;

  /** Like {@link #LONG_PUT}, its data is the message that follows the batch. */
  static final int LONG_ACCUMULATE = 9;

  /** A type below this is a basic type's ordinal. */
  static final int FIRST_SLOT = 32;

  static final int SLOTS = 32;

  private static final int OFFSET = 8;
  private static final int TOTAL = 16;
  private static final long CONTINUES = 1 << 24;

  private Order() {}

  static int mark(boolean closing) {
    return closing ? CLOSE : FENCE;
  }

  /** The first word, but for what differs between the pieces of one access. */
  static long head(int action, int operation, int type) {
    return action | operation << 8 | type << 16;
  }

  static void write(long at, long head, boolean continues, int length, long offset, long total) {
    Raw.setLong(at, head | (continues ? CONTINUES : 0) | (long) length << 32);
    Raw.setLong(at + OFFSET, offset);
    Raw.setLong(at + TOTAL, total);
  }

  static int action(long head) {
    return (int) head & 0xff;
  }

  static boolean fetches(int action) {
    return action == GET || action == GET_ACCUMULATE || action == COMPARE_AND_SWAP;
  }

  static int operation(long head) {
    return (int) head >>> 8 & 0xff;
  }

  static int type(long head) {
    return (int) head >>> 16 & 0xff;
  }

  /** Whether it goes on where its origin's last order ended. */
  static boolean continues(long head) {
    return (head & CONTINUES) != 0;
  }

  /** The bytes of data that follow the header. */
  static int length(long head) {
    return (int) (head >>> 32);
  }

  /** Where the target's items start, in bytes. */
  static long offset(long at) {
    return Raw.getLong(at + OFFSET);
  }

  /** The packed bytes of the whole access. */
  static long total(long at) {
    return Raw.getLong(at + TOTAL);
  }

  static int footprint(int length) {
    return HEADER + ((length + Long.BYTES - 1) & -Long.BYTES);
  }
}
