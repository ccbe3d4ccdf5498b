package org.gamelan.cursor;

import java.util.concurrent.ConcurrentHashMap;
import org.gamelan.datatype.layout.Outline;
import org.jspecify.annotations.Nullable;

/**
 * Counts the items moved of each small shape, and generates a loop for those that get hot. Like the
 * JIT's code cache it is one for the JVM, and affects nothing but speed: races lose only counts.
 */
final class HotLoops {
  static final HotLoops ALL = new HotLoops();

  private static final long HOT_ITEMS = 50_000;
  private static final int MAX_USES = 1024;

  /** One way in which an outline is used. */
  private static final class Use {
    final long stride;
    final Class<?> memoryClass;
    final Class<?> packedClass;
    final boolean packing;
    final boolean swapping;
    final @Nullable Use next;
    long items;
    @Nullable ItemLoop loop;

    Use(SegmentMover mover, long stride, @Nullable Use next) {
      this.stride = stride;
      this.memoryClass = mover.memory.getClass();
      this.packedClass = mover.packed.getClass();
      this.packing = mover.packing;
      this.swapping = mover instanceof SwappingMover;
      this.next = next;
    }

    boolean isLike(SegmentMover mover, long otherStride) {
      return stride == otherStride
          && packing == mover.packing
          && memoryClass == mover.memory.getClass()
          && packedClass == mover.packed.getClass()
          && swapping == mover instanceof SwappingMover;
    }
  }

  private final ConcurrentHashMap<Outline, Use> uses = new ConcurrentHashMap<>();
  private int useCount;
  private int generated;

  private HotLoops() {}

  /** The loop for what a mover is about to do, or null while that is cold. */
  @Nullable ItemLoop find(SegmentMover mover, Outline item, long stride, long count) {
    Use use = uses.get(item);
    while (use != null && !use.isLike(mover, stride)) {
      use = use.next;
    }
    if (use == null) {
      use = add(mover, item, stride);
    }
    if (use.loop == null) {
      use.items += count;
      // Each loop costs a compilation, so a program with ever new shapes gets ever fewer.
      if (use.items >= HOT_ITEMS << (generated / 16)) {
        generate(use, item);
      }
    }
    return use.loop;
  }

  private synchronized Use add(SegmentMover mover, Outline item, long stride) {
    if (++useCount > MAX_USES) {
      uses.clear();
      useCount = 1;
    }
    var use = new Use(mover, stride, uses.get(item));
    uses.put(item, use);
    return use;
  }

  private synchronized void generate(Use use, Outline item) {
    var writer = new ItemLoopWriter(item, use.stride, use.packing, use.swapping);
    if (use.loop == null && writer.isWorthwhile()) {
      use.loop = writer.define(use.memoryClass, use.packedClass);
      generated++;
    }
    use.items = Long.MIN_VALUE;
  }
}
