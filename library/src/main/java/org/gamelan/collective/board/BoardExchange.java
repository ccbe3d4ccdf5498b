package org.gamelan.collective.board;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.call.Operand;
import org.gamelan.cursor.Cursor;
import org.gamelan.os.Raw;

/**
 * The collectives that only move data: each rank posts what it gives, a chunk at a time, and copies
 * what it gets from the others' boards. Cost: one latency + (bytes posted + bytes read) /
 * bandwidth, with posting and reading overlapped; data for many readers is posted once. Takes
 * uneven blocks.
 */
public final class BoardExchange {
  private BoardExchange() {}

  public static void broadcast(Board board) {
    Call call = board.call;
    int step = board.step(1);
    if (!call.isRoot()) {
      take(board, step);
      return;
    }
    for (long offset = 0; isLeft(board, offset, call.bytes()); offset += step) {
      board.post(call.receive, 0, offset, step);
    }
  }

  public static void gather(Board board) {
    Call call = board.call;
    if (call.isRoot()) {
      collect(board);
      return;
    }
    int step = board.step(1);
    for (long offset = 0; isLeft(board, offset, call.send.bytes()); offset += step) {
      board.post(call.send, 0, offset, step);
      if (offset == 0 && board.deposits.make()) {
        return;
      }
    }
  }

  /** The root copies its own block while it would wait, or else last, to let the others go. */
  private static void collect(Board board) {
    Call call = board.call;
    int step = board.step(1);
    long longest = call.receive.longestBlock();
    long own = call.receive.bytes(board.rank);
    board.deposits.offer(longest);
    keep(board, 0, board.rank, 0, step);
    long kept = step;
    for (long offset = 0; isLeft(board, offset, longest); offset += step) {
      for (; kept < own && !board.haveAllPosted(); kept += step) {
        keep(board, 0, board.rank, kept, step);
      }
      readAll(board, offset, step);
    }
    for (; kept < own; kept += step) {
      keep(board, 0, board.rank, kept, step);
    }
    board.deposits.await();
  }

  public static void scatter(Board board) {
    Call call = board.call;
    int step = board.step(board.size - 1);
    if (!call.isRoot()) {
      take(board, step);
      return;
    }
    long longest = call.send.longestBlock();
    for (long offset = 0; isLeft(board, offset, longest); offset += step) {
      board.postEach(call.send, offset, step);
      keep(board, board.rank, 0, offset, step);
    }
  }

  public static void allgather(Board board) {
    Call call = board.call;
    Operand own = call.isInPlace() ? call.receive : call.send;
    int block = call.isInPlace() ? board.rank : 0;
    int step = board.step(1);
    long longest = call.receive.longestBlock();
    for (long offset = 0; isLeft(board, offset, longest); offset += step) {
      if (offset == 0 || offset < own.bytes(block)) {
        board.post(own, block, offset, step);
      }
      keep(board, 0, board.rank, offset, step);
      readAll(board, offset, step);
    }
  }

  public static void alltoall(Board board) {
    Call call = board.call;
    int step = board.step(board.size - 1);
    long longest = Math.max(call.send.longestBlock(), call.receive.longestBlock());
    for (long offset = 0; isLeft(board, offset, longest); offset += step) {
      board.postEach(call.send, offset, step);
      keep(board, board.rank, board.rank, offset, step);
      readAll(board, offset, step);
    }
  }

  /** Whether there is a round at that offset; if so, it has begun. There is always a first. */
  static boolean isLeft(Board board, long offset, long bytes) {
    if (offset > 0 && offset < bytes) {
      board.nextRound();
    }
    return offset == 0 || offset < bytes;
  }

  private static void take(Board board, int step) {
    board.postNothing();
    for (long offset = 0; isLeft(board, offset, board.call.receive.bytes()); offset += step) {
      read(board, board.call.root(), 0, offset, step);
    }
  }

  /** Copies a step of every other rank's block of the receive buffer. */
  static void readAll(Board board, long offset, int step) {
    for (int other = 0; other < board.size; other++) {
      if (other != board.rank && (offset == 0 || offset < board.call.receive.bytes(other))) {
        read(board, other, other, offset, step);
      }
    }
  }

  /** Copies a step of a block, or all of it at once if it is a loan. */
  private static void read(Board board, int other, int block, long offset, int step) {
    Operand to = board.call.receive;
    // In place, the rest of the block may be yet to be posted.
    boolean inStep =
        board.call.isInPlace()
            && (board.call.kind() == Kind.ALLTOALL || board.call.kind() == Kind.ALLTOALLV);
    if (!inStep && board.loans.borrowed(other, to) != 0) {
      return;
    }
    Cursor target = to.at(block, offset);
    long address = board.read(other, to, block, offset);
    int bytes = Board.part(to, block, offset, step);
    if (board.loans.borrowed(other, to) == 0) {
      target.unpack(address, (int) Math.min(bytes, board.lengthRead));
    } else if (!board.deposits.isComing(other)) {
      target.unpack(Raw.ALL, address, inStep ? bytes : to.bytes(block));
    }
  }

  /** Copies a step of what this rank gives to itself. */
  private static void keep(Board board, int fromBlock, int toBlock, long offset, int step) {
    Call call = board.call;
    int bytes = call.isInPlace() ? 0 : Board.part(call.send, fromBlock, offset, step);
    if (bytes > Raw.CACHE_LINE) {
      Cursor.copy(call.send.at(fromBlock, offset), call.receive.at(toBlock, offset), bytes);
    } else if (bytes > 0) {
      call.send.at(fromBlock, offset).pack(board.scratch, bytes);
      call.receive.at(toBlock, offset).unpack(board.scratch, bytes);
    }
  }
}
