package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.cursor.Cursor;

/**
 * Reduce-scatter, reduce or allreduce in which each rank combines its own slice of every vector,
 * straight from the boards, and then posts the result if others want it. Cost: one or two latencies
 * for each chunk + 2n / bandwidth, or 4n with the second part. Suits long data, and keeps rank
 * order. Needs an operation that can be split.
 */
public final class SlicedReduction {
  private SlicedReduction() {}

  public static void reduceScatter(Board board) {
    Call call = board.call;
    int step = board.step(board.size - 1);
    long longest = call.send.longestBlock();
    for (long offset = 0; BoardExchange.isLeft(board, offset, longest); offset += step) {
      board.postEach(call.send, offset, step);
      if (offset == 0 || offset < call.send.bytes(board.rank)) {
        int bytes = Board.part(call.send, board.rank, offset, step);
        board.fold.run(board.size, board.rank, offset, bytes, call.receive.at(0, offset));
      }
    }
  }

  /** A reduce or an allreduce. */
  public static void reduce(Board board) {
    Call call = board.call;
    int rank = board.rank;
    boolean gets = call.kind() == Kind.ALLREDUCE || call.isRoot();
    call.send.slice(board.size, call.reducer().unit());
    if (gets) {
      call.receive.slice(board.size, call.reducer().unit());
    }
    int step = board.step(board.size - 1);
    long longest = call.send.longestBlock();
    for (long offset = 0; BoardExchange.isLeft(board, offset, longest); offset += step) {
      board.postEach(call.send, offset, step);
      int bytes = Board.part(call.send, rank, offset, step);
      boolean hasPart = offset == 0 || bytes > 0;
      if (hasPart) {
        Cursor out = gets ? call.receive.at(rank, offset) : board.fold.spare(bytes);
        board.fold.run(board.size, rank, offset, bytes, out);
      }
      board.nextRound();
      if (hasPart && !gets) {
        long address = board.reserve(bytes);
        board.fold.spare(bytes).pack(address, bytes);
        board.publish(address, call.send, rank);
      } else if (hasPart && call.kind() == Kind.ALLREDUCE) {
        board.post(call.receive, rank, offset, step);
      }
      if (gets) {
        BoardExchange.readAll(board, offset, step);
      }
    }
  }
}
