package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Outline;
import org.gamelan.datatype.layout.Run;
import org.gamelan.datatype.layout.Sequence;
import org.gamelan.datatype.layout.Shape;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/** Moves the runs of a segment: the form that primitive arrays and NIO buffers take too. */
class SegmentMover extends Mover {
  /** Runs from this size on are worth the fixed cost of the bulk copy. */
  private static final int BULK_BYTES = 512;

  /** Structs move a field at a time, in batches that stay in the first-level cache. */
  private static final int BATCH_BYTES = 8192;

  /** The blocks to move before it pays to define specialised loops. */
  private static final int COLD_BLOCKS = 2000;

  private static final int MANY_ITEMS = 8;
  private static final int BATCH_ITEMS = 1 << 12;

  MemorySegment memory = Raw.ALL;

  // The last specialised loops, and the classes that they serve.
  private StridedCopy loops = StridedCopy.GENERAL;
  private Class<?> fromClass = MemorySegment.class;
  private Class<?> toClass = MemorySegment.class;
  private long blocksMoved;

  @Override
  final void close() {
    memory = Raw.ALL;
  }

  @Override
  public void part(long offset, long skip, long bytes, Basic basic) {
    if (bytes < BULK_BYTES) {
      blocks(offset + skip, 0, at, 0, 1, bytes);
    } else if (packing) {
      Copy.bulk(memory, offset + skip, packed, at, bytes);
    } else {
      Copy.bulk(packed, at, memory, offset + skip, bytes);
    }
    at += bytes;
  }

  @Override
  public void strided(long offset, long stride, long count, Shape item) {
    long size = item.size();
    // Single words already move at the speed of memory, and are spared a second warm-up.
    boolean word = item instanceof Run && size <= 8 && Long.bitCount(size) == 1;
    if (!word && moveHot(offset, stride, count, item)) {
      return;
    }
    boolean fields = item instanceof Sequence struct && struct.isFlat();
    if (size >= BULK_BYTES || !(fields || item instanceof Run)) {
      super.strided(offset, stride, count, item);
      return;
    }
    long batch = fields ? Math.max(8, BATCH_BYTES / Math.max(size, Math.abs(stride))) : BATCH_ITEMS;
    for (long done = 0; done < count; done += batch) {
      int n = (int) Math.min(batch, count - done);
      long first = offset + done * stride;
      if (item instanceof Sequence struct) {
        for (int i = 0; i < struct.length(); i++) {
          long position = struct.position(i);
          long bytes = struct.position(i + 1) - position;
          blocks(first + struct.offset(i), stride, at + position, size, n, bytes);
        }
      } else {
        blocks(first, stride, at, size, n, size);
      }
      at += n * size;
    }
  }

  /** Moves small items with a generated loop, if they are many and hot enough to have one. */
  final boolean moveHot(long offset, long stride, long count, Shape item) {
    if (count < MANY_ITEMS || item.size() > Outline.MAX_BYTES) {
      return false;
    }
    ItemLoop loop = HotLoops.ALL.find(this, item.outline(), stride, count);
    for (long done = 0; loop != null && done < count; done += BATCH_ITEMS) {
      int n = (int) Math.min(BATCH_ITEMS, count - done);
      loop.run(memory, offset + done * stride, packed, at, n);
      at += n * item.size();
    }
    return loop != null;
  }

  @Override
  public void parts(long offset, Sequence sequence, int first, int end) {
    long bytes = sequence.position(end) - sequence.position(first);
    if (!sequence.isFlat() || bytes >= (long) BULK_BYTES * (end - first)) {
      sequence.walkParts(offset, first, end, this);
      return;
    }
    MemorySegment from = packing ? memory : packed;
    MemorySegment to = packing ? packed : memory;
    loops(from, to, end - first)
        .listed(from, to, offset, at - sequence.position(first), sequence, first, end, packing);
    at += bytes;
  }

  private void blocks(
      long offset, long stride, long packedOffset, long packedStride, int count, long bytes) {
    if (packing) {
      loops(memory, packed, count)
          .copy(memory, offset, stride, packed, packedOffset, packedStride, count, bytes);
    } else {
      loops(packed, memory, count)
          .copy(packed, packedOffset, packedStride, memory, offset, stride, count, bytes);
    }
  }

  private StridedCopy loops(MemorySegment from, MemorySegment to, int count) {
    if (from.getClass() != fromClass || to.getClass() != toClass) {
      blocksMoved += count;
      if (blocksMoved < COLD_BLOCKS) {
        return StridedCopy.GENERAL;
      }
      fromClass = from.getClass();
      toClass = to.getClass();
      loops = StridedCopy.SPECIALISED.get(fromClass).get(toClass);
    }
    return loops;
  }
}
