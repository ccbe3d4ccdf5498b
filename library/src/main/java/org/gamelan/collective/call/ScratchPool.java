package org.gamelan.collective.call;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.gamelan.os.Region;
import org.jspecify.annotations.Nullable;

/** A rank's native memory for intermediate results. It keeps a little for reuse. Thread-safe. */
public final class ScratchPool {
  private static final int SMALLEST = 256;
  private static final int BLOCKS_KEPT = 16;
  private static final long BYTES_KEPT = 64 << 20;

  /**
   * Memory that lives as long as this object; a long one is a region, whose pages can go sooner.
   */
  public record Block(MemorySegment memory, @Nullable Region region) {
    public long address() {
      return memory.address();
    }
  }

  /** The latest is last. */
  private final List<Block> kept = new ArrayList<>();

  private long keptBytes;

  /** A block of at least that many bytes, with any contents. */
  public synchronized Block take(long bytes) {
    long rounded = Long.highestOneBit(Math.max(bytes, SMALLEST) - 1) << 1;
    for (int i = kept.size() - 1; i >= 0; i--) {
      if (kept.get(i).memory.byteSize() == rounded) {
        keptBytes -= rounded;
        return kept.remove(i);
      }
    }
    if (rounded < Region.PAGE) {
      return new Block(Arena.ofAuto().allocate(rounded, Raw.CACHE_LINE), null);
    }
    Region region = Os.CURRENT.createPrivate(rounded);
    return new Block(Raw.ALL.asSlice(region.address(), rounded), region);
  }

  /** Takes back a block that nothing uses any more. */
  public synchronized void give(Block block) {
    if (block.memory.byteSize() > BYTES_KEPT) {
      release(block);
      return;
    }
    kept.add(block);
    keptBytes += block.memory.byteSize();
    while (kept.size() > BLOCKS_KEPT || keptBytes > BYTES_KEPT) {
      Block oldest = kept.removeFirst();
      keptBytes -= oldest.memory.byteSize();
      release(oldest);
    }
  }

  private static void release(Block block) {
    if (block.region != null) {
      block.region.releasePages(0, block.region.bytes());
    }
  }
}
