package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.collective.call.Detail;

/**
 * The word in which a notice says what call its rank is in, and what the one before was. Ranks that
 * disagreed without waiting for each other, as two roots of a broadcast do, find out from the
 * second.
 */
final class Claims {
  /** A detail fits in this many bits, since a board has few ranks. */
  private static final int CURRENT_BITS = 17;

  private static final int UNKNOWN = -1 >>> CURRENT_BITS;

  private final Call call;
  private final boolean checks;
  private int previous = UNKNOWN;
  private int previousDetail;

  Claims(Call call, boolean checks) {
    this.call = call;
    this.checks = checks;
  }

  /** This rank's word. */
  int own() {
    return previous << CURRENT_BITS | (call.detail() & ((1 << CURRENT_BITS) - 1));
  }

  /** Throws if another rank's word disagrees. */
  void check(int other, int word) {
    if (word != own()) {
      explain(other, word);
    }
  }

  private void explain(int other, int word) {
    int theirPrevious = word >>> CURRENT_BITS;
    if (theirPrevious != previous && theirPrevious != UNKNOWN && previous != UNKNOWN) {
      throw CollectiveErrors.earlierCallsDiffer(
          call.rank(), previousDetail, other, Detail.unabridged(theirPrevious));
    } else if (current(word) != call.detail()) {
      throw CollectiveErrors.callsDiffer(call, "rank " + other, current(word));
    }
  }

  /** Throws if another rank's word of the call that has ended here is of another call. */
  void checkEnded(int other, int word) {
    if (previous != UNKNOWN && current(word) != previousDetail) {
      throw CollectiveErrors.earlierCallsDiffer(call.rank(), previousDetail, other, current(word));
    }
  }

  private static int current(int word) {
    return word << (Integer.SIZE - CURRENT_BITS) >> (Integer.SIZE - CURRENT_BITS);
  }

  /** A call that has failed has had its report. */
  void endCall(boolean wentWell) {
    previousDetail = call.detail();
    previous = wentWell && checks ? Detail.abridged(previousDetail) : UNKNOWN;
  }
}
