package org.gamelan.memory;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.gamelan.os.Region;

/**
 * Small blocks of native memory for data that arrives before its receive. Taking and giving
 * allocate nothing on the Java heap. Not thread-safe.
 */
public final class BlockPool {
  /** Room for a caller's own fields, on top of a power of two of data. */
  public static final int HEADROOM = 32;

  private static final int SLAB = 1 << 20;
  private static final int SMALLEST_CLASS = 5;

  /** When nothing is in use, slabs past this many go back to the system. */
  private static final int SLABS_KEPT = 8;

  private final long[] freeLists = new long[Integer.SIZE];
  private final List<Region> slabs = new ArrayList<>();
  private int slabsInUse;
  private long next;
  private long end;
  private long outstanding;

  /**
   * The address of a block with room for {@link #HEADROOM} and that many bytes, at most 512 KiB.
   */
  public long take(int bytes) {
    int sizeClass = sizeClass(bytes);
    long block = freeLists[sizeClass];
    if (block == 0) {
      block = carve(footprint(bytes));
    } else {
      freeLists[sizeClass] = Raw.getLong(block);
    }
    outstanding++;
    return block;
  }

  /** Gives back a block that was taken for that many bytes. */
  public void give(long block, int bytes) {
    int sizeClass = sizeClass(bytes);
    Raw.setLong(block, freeLists[sizeClass]);
    freeLists[sizeClass] = block;
    if (--outstanding == 0 && slabsInUse > SLABS_KEPT) {
      shrink();
    }
  }

  /** The memory that a block for that many bytes occupies. */
  public static int footprint(int bytes) {
    return HEADROOM + (1 << sizeClass(bytes));
  }

  private static int sizeClass(int bytes) {
    return Math.max(
        SMALLEST_CLASS, Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(bytes, 1) - 1));
  }

  private long carve(int bytes) {
    if (next + bytes > end) {
      if (slabsInUse == slabs.size()) {
        slabs.add(Os.CURRENT.createPrivate(SLAB));
      }
      next = slabs.get(slabsInUse++).address();
      end = next + SLAB;
    }
    next += bytes;
    return next - bytes;
  }

  private void shrink() {
    for (Region slab : slabs.subList(SLABS_KEPT, slabsInUse)) {
      slab.releasePages(0, SLAB);
    }
    Arrays.fill(freeLists, 0);
    slabsInUse = 0;
    next = 0;
    end = 0;
  }
}
