package org.gamelan.collective.board;

import java.util.Arrays;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Operand;
import org.gamelan.cursor.Cursor;
import org.gamelan.memory.SharedHeap;

/**
 * Blocks that are read where they lie in the shared heap. A block is lent whole, in its first
 * round, so its readers need not keep in step with its lender.
 */
final class Loans {
  private static final long KIB = 1024;

  private final Call call;
  private final SharedHeap heap;
  private final boolean crowded;

  /** By block of this rank's. */
  private final boolean[] lent;

  /** By lender: where its block for this rank starts, or 0. */
  private final long[] borrowed;

  private boolean anyLent;
  private boolean anyBorrowed;

  Loans(Call call, SharedHeap heap, boolean crowded) {
    this.call = call;
    this.heap = heap;
    this.crowded = crowded;
    this.lent = new boolean[call.size()];
    this.borrowed = new long[call.size()];
  }

  /**
   * The address of the cursor's next byte, if its data lies as it is in the shared heap; else 0.
   */
  long inHeap(Cursor data) {
    long address = data.nativeAddress();
    return address == 0 || heap.offsetOf(address) < 0 ? 0 : address + data.position();
  }

  /** Lends the block that the cursor is in and returns the cursor's address, or returns 0. */
  long lend(Operand from, int block, Cursor data) {
    if (!isWorthLending(from.bytes(block)) || (call.isInPlace() && from == call.send)) {
      return 0;
    }
    long address = inHeap(data);
    if (address != 0) {
      anyLent = true;
      lent[block] |= isReadyAtOnce(from);
    }
    return address;
  }

  boolean isWorthLending(long bytes) {
    return bytes >= 4 * KIB && bytes >= threshold();
  }

  /**
   * A loan saves a copy. But the lender must wait for its readers, and then loses time getting its
   * lines back, which two ranks avoid with {@link Gifts} as long as those last.
   */
  private long threshold() {
    if (crowded || call.size() > 2) {
      return crowded ? 32 * KIB : 0;
    }
    return switch (call.kind()) {
      case BROADCAST, GATHER, GATHERV, SCATTER, SCATTERV, REDUCE -> KIB * KIB;
      case SCAN, EXCLUSIVE_SCAN -> 4 * KIB * KIB;
      default -> Long.MAX_VALUE;
    };
  }

  /** A reduction's result comes into being step by step, and is lent so. */
  private boolean isReadyAtOnce(Operand operand) {
    return operand == call.send || !call.reduces();
  }

  /** Makes the call end as a lender's does, since others may write to this rank's buffer. */
  void expose() {
    anyLent = true;
  }

  /** Whether all of the block has been lent, so that it needs no further notice. */
  boolean isLent(Operand from, int block) {
    return anyLent && lent[block] && isReadyAtOnce(from);
  }

  void borrow(int lender, long address) {
    anyBorrowed = true;
    borrowed[lender] = address;
  }

  /** Where the block that a rank has lent for that operand starts, or 0. */
  long borrowed(int lender, Operand like) {
    return anyBorrowed && isReadyAtOnce(like) ? borrowed[lender] : 0;
  }

  /** Forgets the call's loans, and returns whether this rank made any. */
  boolean end() {
    boolean lender = anyLent;
    if (anyLent || anyBorrowed) {
      Arrays.fill(lent, false);
      Arrays.fill(borrowed, 0);
      anyLent = false;
      anyBorrowed = false;
    }
    return lender;
  }
}
