package org.gamelan.window.core;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.window.access.Bounds;
import org.gamelan.window.active.Desk;

/**
 * What a rank tells the others about its part of a new window.
 *
 * @param kind the factory that it called, or {@link #FAILED}
 * @param home the rank in whose shared heap the memory lies, if it is not negative
 * @param offset where the memory lies in that heap
 * @param control where the control words lie in the rank's own heap
 * @param columns the length of each row, if the memory is an array of equal rows; else 0
 * @param steady whether the memory suits a roll call
 * @param distant whether the rank behaves as if it were on a host of its own
 */
record Card(
    int kind,
    Bounds bounds,
    int home,
    long offset,
    long control,
    int columns,
    boolean noLocks,
    boolean steady,
    boolean distant) {
  static final int FAILED = -1;

  /** As a home: only the rank itself can reach the memory. */
  static final int NOWHERE = -1;

  /** As a home: the memory is native and stays where it is, and the offset is its address. */
  static final int ANYWHERE = -2;

  private static final int WORDS = 12;

  /**
   * Whether a desk for each of so many ranks follows the control words of memory with that home.
   */
  static boolean hasDesks(int home, int ranks) {
    return home < 0 && ranks <= Desk.MOST_RANKS;
  }

  static Card failed() {
    return new Card(
        FAILED, new Bounds(0, 0, 0, 1, Basic.BYTE), NOWHERE, 0, 0, 0, false, false, false);
  }

  /** Every rank's card. Collective. */
  @SuppressWarnings("EnumOrdinal") // all ranks run the same library
  List<Card> exchange(Communicator communicator) {
    long[] own = {
      kind,
      bounds.bytes(),
      bounds.capacity(),
      bounds.unit(),
      bounds.element().ordinal(),
      home,
      offset,
      control,
      columns,
      noLocks ? 1 : 0,
      steady ? 1 : 0,
      distant ? 1 : 0
    };
    var all = new long[WORDS * communicator.size()];
    communicator.allgather(own, all);
    var cards = new ArrayList<Card>();
    for (int rank = 0; rank < communicator.size(); rank++) {
      LongBuffer in = LongBuffer.wrap(all, rank * WORDS, WORDS);
      cards.add(
          new Card(
              (int) in.get(),
              new Bounds(rank, in.get(), in.get(), in.get(), Basic.values()[(int) in.get()]),
              (int) in.get(),
              in.get(),
              in.get(),
              (int) in.get(),
              in.get() != 0,
              in.get() != 0,
              in.get() != 0));
    }
    return cards;
  }
}
