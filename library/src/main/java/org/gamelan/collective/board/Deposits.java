package org.gamelan.collective.board;

import java.util.Arrays;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.CollectiveErrors;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/**
 * Shares the copying of a gather among more than two ranks. One that lends its block must wait for
 * the root anyway, so it puts the block in place itself if that place is in the shared heap.
 */
final class Deposits {
  private final Board board;
  private final Rounds rounds;
  private final Call call;

  /** At the root, by rank: where in the heap its block goes, or {@link BoardLayout#NO_DATA}. */
  private final long[] places;

  /** The root's directory of those places, or 0. */
  private long directory;

  Deposits(Board board, Rounds rounds) {
    this.rounds = rounds;
    this.board = board;
    this.call = board.call;
    this.places = new long[board.size];
  }

  /** Posts the root's first notice. */
  void offer(long longestBlock) {
    if (board.size == 2 || !board.loans.isWorthLending(longestBlock)) {
      board.postNothing();
      return;
    }
    Arrays.fill(places, BoardLayout.NO_DATA);
    for (int other = 0; other < board.size; other++) {
      long address = other == board.rank ? 0 : board.loans.inHeap(call.receive.at(other, 0));
      if (address != 0) {
        places[other] = address - board.heapOf(board.rank);
        // If the call fails the pin stays, since the other rank may still write there.
        board.heap.pin(places[other]);
      }
    }
    board.loans.expose();
    directory = board.postRooms(call.receive, places);
  }

  /** At the root of a gather: whether that rank, which has lent its block, also delivers it. */
  boolean isComing(int lender) {
    return directory != 0 && places[lender] != BoardLayout.NO_DATA;
  }

  /** At the root, after its last round: waits for the deposits. */
  void await() {
    for (int other = 0; directory != 0 && other < board.size; other++) {
      if (isComing(other)) {
        if (board.loans.borrowed(other, call.receive) != 0) {
          awaitFrom(other);
        }
        board.heap.unpin(places[other]);
      }
    }
  }

  private void awaitFrom(int other) {
    rounds.awaitFirstRoundOf(other);
    long entry = directory + other * (long) BoardLayout.PAYLOAD;
    if (Raw.getLong(entry + BoardLayout.LOCATION) != BoardLayout.NO_DATA) {
      throw CollectiveErrors.leftEarly(call, other);
    }
  }

  void end() {
    directory = 0;
  }

  /** At another rank, after its first notice. Returns whether its part in the call is over. */
  boolean make() {
    if (board.size == 2 || !board.loans.isLent(call.send, 0)) {
      return false;
    }

    long source = board.loans.inHeap(call.send.at(0, 0));
    long entry = board.entry(call.root());
    if (Raw.getLong(entry + BoardLayout.LOCATION) == BoardLayout.NO_DATA) {
      return false;
    }
    long target = board.open(call.root(), entry, call.send, 0);
    Copy.bulk(Raw.ALL, source, Raw.ALL, target, call.send.bytes());
    // The place is struck off, which tells the root that this rank did not just give up.
    Raw.setLong(entry + BoardLayout.LOCATION, BoardLayout.NO_DATA);
    board.loans.end();
    return true;
  }
}
