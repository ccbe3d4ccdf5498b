package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.layout.Basic;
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

  MemorySegment memory = Raw.ALL;

  private StridedCopy packLoops = StridedCopy.GENERAL;
  private StridedCopy unpackLoops = StridedCopy.GENERAL;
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
    boolean fields = item instanceof Sequence struct && struct.isFlat();
    if (size >= BULK_BYTES || !(fields || item instanceof Run)) {
      super.strided(offset, stride, count, item);
      return;
    }
    long batch = fields ? Math.max(8, BATCH_BYTES / Math.max(size, Math.abs(stride))) : 1 << 16;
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

  private void blocks(
      long offset, long stride, long packedOffset, long packedStride, int count, long bytes) {
    if (packing) {
      StridedCopy loops = packLoops;
      if (!loops.serves(memory, packed)) {
        packLoops = loops = choose(memory, packed, count);
      }
      loops.copy(memory, offset, stride, packed, packedOffset, packedStride, count, bytes);
    } else {
      StridedCopy loops = unpackLoops;
      if (!loops.serves(packed, memory)) {
        unpackLoops = loops = choose(packed, memory, count);
      }
      loops.copy(packed, packedOffset, packedStride, memory, offset, stride, count, bytes);
    }
  }

  private StridedCopy choose(MemorySegment from, MemorySegment to, int count) {
    blocksMoved += count;
    return blocksMoved < COLD_BLOCKS
        ? StridedCopy.GENERAL
        : StridedCopy.SPECIALISED.get(from.getClass()).get(to.getClass());
  }
}
