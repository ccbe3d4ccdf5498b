package org.gamelan.collective.board;

/**
 * Chunks that two ranks pass back and forth. Reading a line moves it into the reader's cache, so
 * writing to it again costs as much as the read did. The reader of a gift therefore keeps it, and
 * posts its own next data there. A rank that has none left uses its pages.
 */
final class Gifts {
  static final int NONE = -1;

  /** On each of the two boards. */
  static final int PER_BOARD = 4;

  private final long[] addresses = new long[2 * PER_BOARD];

  /** A stack, with the most recently read on top. */
  private final int[] held = new int[2 * PER_BOARD];

  private int count;
  private int beingRead = NONE;

  /** With more than two boards there are no gifts, since several ranks read each chunk. */
  Gifts(long[] boards, int rank, int chunk) {
    for (int gift = 0; boards.length == 2 && gift < addresses.length; gift++) {
      addresses[gift] =
          boards[gift / PER_BOARD] + BoardLayout.GIFTS_AT + (long) (gift % PER_BOARD) * chunk;
      if (gift / PER_BOARD == rank) {
        held[count++] = gift;
      }
    }
  }

  /** A gift to fill and post, or {@link #NONE}. */
  int take() {
    return count == 0 ? NONE : held[--count];
  }

  long address(int gift) {
    return addresses[gift];
  }

  /** Returns the address of a gift that has come. It is this rank's when the round ends. */
  long open(int gift) {
    beingRead = gift;
    return addresses[gift];
  }

  void endRound() {
    if (beingRead != NONE) {
      held[count++] = beingRead;
      beingRead = NONE;
    }
  }
}
