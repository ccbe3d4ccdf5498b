package org.gamelan.collective.board;

import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.memory.SharedHeap;
import org.gamelan.os.Raw;

/**
 * A rank's memory for boards. A board is reused once all its ranks have left it, and is never
 * unmapped or cleared before that, so a rank may finalize while others still read. Thread-safe.
 */
public final class BoardPool {
  /** Further communicators use messages, until one of these is freed. */
  private static final int MOST_OPEN = 16;

  private record Retired(long address, int ranks) {}

  private final SharedHeap heap;
  private final List<Retired> retired = new ArrayList<>();
  private int open;

  public BoardPool(SharedHeap heap) {
    this.heap = heap;
  }

  /** The address of a blank board, or 0 if this rank is to have no more. */
  public synchronized long take() {
    if (open == MOST_OPEN) {
      return 0;
    }
    long address = reclaim();
    if (address == 0) {
      // Whole pages, so that no line of a board shares a page with the user's data.
      long page = 1 << BoardLayout.PAGE_BITS;
      address =
          heap.allocate(BoardLayout.BYTES + page, Arena.global()).address() + page - 1 & -page;
    }
    open++;
    return address;
  }

  private long reclaim() {
    for (int i = 0; i < retired.size(); i++) {
      long address = retired.get(i).address();
      if (Raw.getIntVolatile(address + BoardLayout.DEPARTED) == retired.get(i).ranks()) {
        retired.remove(i);
        Raw.setInt(address + BoardLayout.DEPARTED, 0);
        Raw.setLong(address + BoardLayout.DONE, 0);
        for (int slot = 0; slot < BoardLayout.SLOTS; slot++) {
          Raw.setLong(address + BoardLayout.slotOffset(slot) + BoardLayout.STAMP, 0);
        }
        return address;
      }
    }
    return 0;
  }

  /** Takes back a board, for reuse once that many ranks have left it. */
  public synchronized void retire(long address, int ranks) {
    open--;
    retired.add(new Retired(address, ranks));
  }
}
