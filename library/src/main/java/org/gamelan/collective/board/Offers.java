package org.gamelan.collective.board;

import org.gamelan.collective.call.Operand;
import org.gamelan.error.MpiException;
import org.gamelan.os.Raw;

/**
 * The round in which the ranks show each other their buffers, to be read and written as they lie.
 * That takes all of them to be in the shared heap. A rank whose own are not waits for nobody.
 */
final class Offers {
  /** In place of a buffer that the call does not use. */
  static final long UNUSED = -1;

  private static final long ELSEWHERE = -2;

  // What a rank posts: two places in its heap, and how much it asks the other to copy.
  private static final int SOURCE = 0;
  private static final int TARGET = 8;
  private static final int ASKED = 16;
  private static final int BYTES = 24;

  // By rank, with the places as addresses.
  final long[] sources;
  final long[] targets;
  final long[] asked;

  private final Board board;
  private long pinned;

  Offers(Board board) {
    this.board = board;
    this.sources = new long[board.size];
    this.targets = new long[board.size];
    this.asked = new long[board.size];
  }

  /** How an offer names a block. */
  long place(Operand operand, int block) {
    long address = board.loans.inHeap(operand.at(block, 0));
    return address == 0 ? ELSEWHERE : address - board.heapOf(board.rank);
  }

  /**
   * Returns, at every rank, whether all can go on to {@link #finish}. If not, the call must be
   * carried out {@link #instead}.
   *
   * @param like the operand whose block the others' data must fit
   */
  boolean exchange(long source, long target, long askedBytes, Operand like, int block) {
    long own = board.reserve(BYTES);
    Raw.setLong(own + SOURCE, source);
    Raw.setLong(own + TARGET, target);
    Raw.setLong(own + ASKED, askedBytes);
    boolean agreed = note(board.rank, own);
    pinned = agreed ? target : UNUSED;
    if (pinned != UNUSED) {
      // If the call fails the pin stays, since another rank may still write there.
      board.heap.pin(pinned);
    }
    board.publish(own, like, block);
    for (int other = 0; agreed && other < board.size; other++) {
      agreed = other == board.rank || note(other, board.read(other, like, block, 0));
    }
    if (!agreed) {
      unpin();
    }
    board.nextRound();
    return agreed;
  }

  /** Returns whether the rank's buffers can be reached. */
  private boolean note(int rank, long offer) {
    long source = Raw.getLong(offer + SOURCE);
    long target = Raw.getLong(offer + TARGET);
    sources[rank] = source == UNUSED ? UNUSED : board.heapOf(rank) + source;
    targets[rank] = target == UNUSED ? UNUSED : board.heapOf(rank) + target;
    asked[rank] = Raw.getLong(offer + ASKED);
    return source != ELSEWHERE && target != ELSEWHERE;
  }

  /** Runs another algorithm, after offers that came to nothing. */
  void instead(Runnable algorithm, Operand like, int block) {
    try {
      algorithm.run();
    } catch (MpiException e) {
      // An offer that was not read may tell more.
      board.checkFirstNotices(like, block);
      throw e;
    }
  }

  /** Waits until every rank has done its share. */
  void finish() {
    BoardBarrier.run(board);
    unpin();
  }

  private void unpin() {
    if (pinned != UNUSED) {
      board.heap.unpin(pinned);
    }
  }
}
