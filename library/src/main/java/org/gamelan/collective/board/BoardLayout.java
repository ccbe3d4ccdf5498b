package org.gamelan.collective.board;

/**
 * One rank's board: a progress counter, slots for notices, pages for their longer data, and private
 * scratch. Only the owner writes to it, except for {@link #DEPARTED}, the {@link Gifts} and the
 * {@link Deposits}.
 */
final class BoardLayout {
  /** The owner has finished every round whose stamp is less than this long. */
  static final int DONE = 0;

  /** How many ranks, the owner too, will never touch this board again. */
  static final int DEPARTED = 128;

  // A notice. An entry of a directory has the same layout, up to the payload.
  static final int STAMP = 0;
  static final int DETAIL = 8;
  static final int SIGNATURE = 12;
  static final int LENGTH = 16;

  /** Where the data is in the owner's heap, or one of the negative values below. */
  static final int LOCATION = 24;

  static final int PAYLOAD = 32;

  /** Plus the number of one of the {@link Gifts}, in place of a place in the heap. */
  static final long GIFT = 1L << 62;

  /** Plus the place of a whole block, one of the {@link Loans}. */
  static final long LOAN = 1L << 61;

  static final long NO_DATA = -1;
  static final long BY_MESSAGES = -2;

  /** Less the place of a directory, which has an entry for each rank. */
  static final long DIRECTORY = -3;

  /** A stamp is a call's number, and in these low bits a round of that call. */
  static final int ROUND_BITS = 27;

  /** Slots for first rounds: so many calls can a rank be ahead of the others. */
  private static final int FIRST_SLOTS = 64;

  private static final int LATER_SLOTS = 16;
  private static final int SLOT_BYTES = 1152;
  private static final int SLOTS_AT = 256;

  static final int SLOTS = FIRST_SLOTS + LATER_SLOTS;
  static final int INLINE_BYTES = SLOT_BYTES - PAYLOAD;

  /** The most data in one notice. */
  static final int LARGEST_CHUNK = 128 * 1024;

  static final int PAGE_BITS = 12;
  static final int PAGES_AT = 96 * 1024;
  static final int GIFTS_AT = PAGES_AT + 5 * LARGEST_CHUNK;
  static final int SCRATCH_AT = GIFTS_AT + Gifts.PER_BOARD * LARGEST_CHUNK;
  static final int BYTES = SCRATCH_AT + Fold.SCRATCH_BYTES;

  private BoardLayout() {}

  static int slot(long stamp) {
    int call = (int) (stamp >>> ROUND_BITS);
    int round = (int) stamp & ((1 << ROUND_BITS) - 1);
    return round == 0
        ? call & (FIRST_SLOTS - 1)
        : FIRST_SLOTS + ((4 * call + round) & (LATER_SLOTS - 1));
  }

  static int slotOffset(int slot) {
    return SLOTS_AT + slot * SLOT_BYTES;
  }
}
