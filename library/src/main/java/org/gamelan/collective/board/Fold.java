package org.gamelan.collective.board;

import org.gamelan.collective.algorithm.Hypercube;
import org.gamelan.collective.call.Call;
import org.gamelan.cursor.Cursor;
import org.gamelan.os.Raw;
import org.gamelan.reduction.kernel.Reducer;

/** Combines the data of the first ranks in rank order, associated as a {@link Hypercube} does. */
final class Fold {
  /** A partial result for each level of the tree, this rank's operand, and a result. */
  private static final int SCRATCH_BLOCKS = 9;

  static final int SCRATCH_BYTES = SCRATCH_BLOCKS * BoardLayout.LARGEST_CHUNK;

  /** Combined at a time, so that partial results stay in the cache. */
  private static final int STRIP = 16 * 1024;

  private final Board board;
  private final Call call;
  private final long ownCopy;
  private final long result;
  private final long partials;
  private final long[] operands;
  private final Cursor spare = new Cursor();
  private Hypercube cube;

  Fold(Board board, long scratch) {
    this.board = board;
    this.call = board.call;
    this.ownCopy = scratch;
    this.result = scratch + BoardLayout.LARGEST_CHUNK;
    this.partials = result + BoardLayout.LARGEST_CHUNK;
    this.operands = new long[board.size];
    this.cube = new Hypercube(board.size, 0);
  }

  /** Private room for a result of that length, for a rank that has no buffer for it. */
  Cursor spare(int bytes) {
    spare.openNative(result, bytes);
    return spare;
  }

  /** Reads this round's part of a block from so many ranks, and combines it. */
  void run(int ranks, int block, long offset, int bytes, Cursor out) {
    int rank = board.rank;
    Reducer reducer = call.reducer();
    // In place, a reduce-scatter's result may straddle its operand.
    boolean straddles = call.isInPlace() && call.receive.blocks() != call.send.blocks();
    // Cursors cost more than copying a line.
    boolean isShort = bytes <= Raw.CACHE_LINE;
    if (ranks == 2 && rank < 2 && !straddles && !isShort) {
      long theirs = board.read(1 - rank, call.send, block, offset);
      Cursor own = call.send.at(block, offset);
      if (rank == 0) {
        reducer.combine(own, theirs, out, bytes);
      } else {
        reducer.combine(theirs, own, out, bytes);
      }
      return;
    }
    if (ranks == 1 && rank == 0 && !isShort) {
      if (!call.isInPlace()) {
        Cursor.copy(call.send.at(block, offset), out, bytes);
      }
      return;
    }
    if (rank < ranks) {
      operands[rank] = locateOwn(block, offset, bytes, straddles || isShort);
    }
    for (int other = 0; other < ranks; other++) {
      if (other != rank) {
        operands[other] = board.read(other, call.send, block, offset);
      }
    }
    if (ranks == 1) {
      out.unpack(operands[0], bytes);
    } else {
      combineAll(ranks, bytes, out);
    }
  }

  private long locateOwn(int block, long offset, int bytes, boolean mustCopy) {
    Cursor own = call.send.at(block, offset);
    long address = mustCopy || call.reducer().code() == Reducer.USER_CODE ? 0 : own.stableAddress();
    if (address != 0) {
      return address + own.position();
    }
    own.pack(ownCopy, bytes);
    return ownCopy;
  }

  /**
   * Combines a strip of all ranks' data, which starts at those addresses. Two may give any length.
   */
  void combine(long[] starts, long offset, long bytes, long out) {
    for (int rank = 0; rank < starts.length; rank++) {
      operands[rank] = starts[rank] + offset;
    }
    int half = halfOfCube(starts.length);
    long left = subtree(0, half, 0, bytes, partials);
    long right = subtree(half, half, 0, bytes, above(partials, bytes));
    call.reducer().combine(left, right, out, bytes);
  }

  private int halfOfCube(int ranks) {
    if (cube.size() != ranks) {
      cube = new Hypercube(ranks, 0);
    }
    return cube.corners() / 2;
  }

  private void combineAll(int ranks, int bytes, Cursor out) {
    Reducer reducer = call.reducer();
    int half = halfOfCube(ranks);
    boolean inStrips = bytes > STRIP && reducer.splittable() && reducer.unit() <= STRIP;
    int strip = inStrips ? STRIP - STRIP % reducer.unit() : bytes;
    for (int offset = 0; offset < bytes; offset += strip) {
      int length = Math.min(strip, bytes - offset);
      long left = subtree(0, half, offset, length, partials);
      long right = subtree(half, half, offset, length, above(partials, length));
      if (bytes > Raw.CACHE_LINE) {
        reducer.combine(left, right, out, length);
      } else {
        reducer.combine(left, right, partials, length);
        out.unpack(partials, length);
      }
    }
  }

  /** Returns where the reduction of so many corners is: at an operand, or at {@code room}. */
  private long subtree(int corner, int corners, int offset, long length, long room) {
    long left;
    long right;
    if (corners > 1) {
      left = subtree(corner, corners / 2, offset, length, room);
      right = subtree(corner + corners / 2, corners / 2, offset, length, above(room, length));
    } else {
      int first = cube.firstRank(corner);
      left = operands[first] + offset;
      if (cube.firstRank(corner + 1) == first + 1) {
        return left;
      }
      right = operands[first + 1] + offset;
    }
    call.reducer().combine(left, right, room, length);
    return room;
  }

  private static long above(long room, long length) {
    return room + (length + Raw.CACHE_LINE - 1 & -Raw.CACHE_LINE);
  }
}
