package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;

/**
 * Reduce, allreduce or scan in which every rank posts its vector, and each that wants a result
 * combines all it needs by itself. Cost: one latency + p * n / combining speed. Suits short data or
 * two ranks, and keeps rank order. An operation that cannot be split must fit one chunk.
 */
public final class FlatReduction {
  private FlatReduction() {}

  public static void run(Board board) {
    Call call = board.call;
    int operands =
        switch (call.kind()) {
          case REDUCE -> call.isRoot() ? board.size : 0;
          case SCAN -> board.rank + 1;
          case EXCLUSIVE_SCAN -> board.rank;
          default -> board.size;
        };
    boolean hasReaders =
        call.kind() == Kind.REDUCE
            ? !call.isRoot()
            : call.kind() == Kind.ALLREDUCE || board.rank < board.size - 1;
    if (!hasReaders) {
      board.postNothing();
    }
    int step = board.step(1);
    for (long offset = 0; BoardExchange.isLeft(board, offset, call.bytes()); offset += step) {
      if (hasReaders) {
        board.post(call.send, 0, offset, step);
      }
      if (operands > 0) {
        int bytes = Board.part(call.send, 0, offset, step);
        board.fold.run(operands, 0, offset, bytes, call.receive.at(0, offset));
      }
    }
  }
}
