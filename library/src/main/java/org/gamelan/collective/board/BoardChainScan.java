package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.cursor.Cursor;

/**
 * Scan along a pipeline: chunk by chunk, each rank extends the prefix on the board before its own.
 * Cost: (p + n / chunk) * (latency + 2 chunk / bandwidth). Suits long data, and keeps rank order.
 * Needs an operation that can be split.
 */
public final class BoardChainScan {
  private BoardChainScan() {}

  public static void run(Board board) {
    Call call = board.call;
    if (board.rank == 0) {
      FlatReduction.run(board);
      return;
    }
    boolean exclusive = call.kind() == Kind.EXCLUSIVE_SCAN;
    boolean last = board.rank == board.size - 1;
    if (last) {
      board.postNothing();
    }
    int step = board.step(1);
    for (long offset = 0; BoardExchange.isLeft(board, offset, call.bytes()); offset += step) {
      int bytes = Board.part(call.send, 0, offset, step);
      long before = board.read(board.rank - 1, call.send, 0, offset);
      Cursor own = call.send.at(0, offset);
      Cursor out = call.receive.at(0, offset);
      if (!last) {
        long prefix = board.reserve(bytes);
        call.reducer().combine(before, own, prefix, bytes);
        out.unpack(exclusive ? before : prefix, bytes);
        board.publish(prefix, call.send, 0);
      } else if (exclusive) {
        out.unpack(before, bytes);
      } else {
        call.reducer().combine(before, own, out, bytes);
      }
    }
  }
}
