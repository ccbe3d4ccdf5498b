package org.gamelan.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongFunction;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.gamelan.os.Region;
import org.jspecify.annotations.Nullable;

/**
 * A rank's memory that the other ranks of its host can map. It is one sparse region, made on first
 * use, so that "is this shareable?" is one comparison and a peer maps it once. Thread-safe.
 */
public final class SharedHeap {

  private static final int COLLECTION_TRIES = 9;

  private record Block(long offset, long bytes) {}

  private final LongFunction<Region> regionOfSize;
  private final FreeSpace free = new FreeSpace();
  private final List<Block> freedWhilePinned = new ArrayList<>();
  private volatile @Nullable Region region;
  private long[] pins = new long[8];
  private int pinCount;
  private long used;

  /** A heap whose region comes from a transport, which tells the peers about it. */
  public SharedHeap(LongFunction<Region> regionOfSize) {
    this.regionOfSize = regionOfSize;
  }

  /** Zeroed memory, aligned to a cache line, that lives as long as the arena. */
  @SuppressWarnings("restricted")
  public MemorySegment allocate(long bytes, Arena arena) {
    if (bytes < 0) {
      throw new MpiException(
          ErrorClass.SIZE, "the size is %d bytes. Ask for zero or more.".formatted(bytes));
    }
    if (arena == null) {
      throw new MpiException(ErrorClass.ARG, "the arena is null. Give one, or leave it out.");
    }
    if (ProcessMemory.ONE.isCollectionDue(bytes)) {
      System.gc();
    }
    Block block = takeOrCollect(bytes);
    try {
      MemorySegment memory =
          MemorySegment.ofAddress(region().address() + block.offset())
              .reinterpret(bytes, arena, _ -> giveCounted(block));
      ProcessMemory.ONE.taken(arena.equals(Arena.global()) ? 0 : block.bytes());
      return memory;
    } catch (IllegalStateException | WrongThreadException e) {
      give(block);
      throw new MpiException(
          ErrorClass.ARG, "the arena is closed, or is another thread's. Give a live one.", e);
    }
  }

  /** Keeps the heap mapped after its rank: nothing else does for a segment of the global arena. */
  public void keepForEver() {
    ProcessMemory.ONE.keepForEver(region());
  }

  private void giveCounted(Block block) {
    give(block);
    ProcessMemory.ONE.given(block.bytes());
  }

  /** Where the heap is mapped in this process. */
  public long address() {
    return region().address();
  }

  /** Where that address lies in the heap, or -1 if it is elsewhere. */
  public long offsetOf(long address) {
    Region mapped = region;
    return mapped != null
            && address >= mapped.address()
            && address - mapped.address() < mapped.bytes()
        ? address - mapped.address()
        : -1;
  }

  /** Keeps the block around that offset from being reused while a peer may write to it. */
  public synchronized void pin(long offset) {
    if (pinCount == pins.length) {
      pins = Arrays.copyOf(pins, 2 * pinCount);
    }
    pins[pinCount++] = offset;
  }

  /** Undoes one {@link #pin}. */
  public synchronized void unpin(long offset) {
    int i = pinCount - 1;
    while (pins[i] != offset) {
      i--;
    }
    pins[i] = pins[--pinCount];
    if (!freedWhilePinned.isEmpty()) {
      List<Block> waiting = List.copyOf(freedWhilePinned);
      freedWhilePinned.clear();
      waiting.forEach(this::give);
    }
  }

  /** Bytes handed out and not yet given back. */
  public synchronized long used() {
    return used;
  }

  private synchronized Region region() {
    Region mapped = region;
    if (mapped == null) {
      mapped = regionOfSize.apply(Os.CURRENT.memoryLimit() / Region.PAGE * Region.PAGE);
      free.add(0, mapped.bytes());
      region = mapped;
    }
    return mapped;
  }

  /** The collector frees unreachable blocks on a thread of its own, which may take a moment. */
  private Block takeOrCollect(long bytes) {
    long capacity = region().bytes();
    Block block = bytes > capacity ? null : take(bytes);
    for (int tries = 0; block == null && bytes <= capacity && tries < COLLECTION_TRIES; tries++) {
      System.gc();
      LockSupport.parkNanos(1_000_000L << tries);
      block = take(bytes);
    }
    if (block == null) {
      throw new MpiException(
          ErrorClass.NO_MEM,
          ("%,d bytes were asked for with %,d in use, and this host has %,d. Ask for less, or free"
                  + " earlier memory first.")
              .formatted(bytes, used(), capacity));
    }
    return block;
  }

  private synchronized @Nullable Block take(long bytes) {
    long rounded = Math.ceilDiv(Math.max(bytes, 1), Raw.CACHE_LINE) * Raw.CACHE_LINE;
    long offset = free.take(rounded);
    if (offset < 0) {
      return null;
    }
    used += rounded;
    return new Block(offset, rounded);
  }

  private synchronized void give(Block block) {
    for (int i = 0; i < pinCount; i++) {
      if (pins[i] >= block.offset() && pins[i] < block.offset() + block.bytes()) {
        freedWhilePinned.add(block);
        return;
      }
    }
    Region mapped = region();
    mapped.clear(block.offset(), block.bytes());
    FreeSpace.Span span = free.add(block.offset(), block.bytes());
    releaseIfFree(mapped, block.offset(), span);
    releaseIfFree(mapped, block.offset() + block.bytes() - 1, span);
    used -= block.bytes();
  }

  /** A page that small blocks shared goes back to the system with the last of them. */
  private static void releaseIfFree(Region mapped, long offset, FreeSpace.Span span) {
    long page = offset / Region.PAGE * Region.PAGE;
    if (page >= span.offset() && page + Region.PAGE <= span.offset() + span.bytes()) {
      mapped.releasePages(page, Region.PAGE);
    }
  }
}
