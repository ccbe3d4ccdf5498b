package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.datatype.layout.Run;
import org.gamelan.os.Raw;

/** Moves runs that no datatype describes, with the loops of datatypes. Not thread-safe. */
public final class RunCopier {
  /**
   * From here on the JDK's copy serves. A generated loop is slow until it has been compiled, and a
   * program may write its file only once.
   */
  private static final int PLAIN_BYTES = 32;

  private static final int BULK_BYTES = 4096;

  private final SegmentMover mover = new SegmentMover();

  /** The last kind of run, which has its outline ready. */
  private Run run = new Run(Basic.BYTE, 1);

  /**
   * Moves runs between some memory and packed bytes.
   *
   * @param runs four words for each series: the first offset, the stride, the count and the length
   * @param origin the offset that the memory's first byte stands for
   */
  public void move(
      long[] runs,
      int words,
      MemorySegment memory,
      long origin,
      MemorySegment packed,
      boolean packing) {
    mover.memory = memory;
    mover.aim(packed, 0, packing);
    try {
      for (int i = 0; i < words; i += 4) {
        move(runs[i] - origin, runs[i + 1], runs[i + 2], runs[i + 3]);
      }
    } catch (IllegalStateException | WrongThreadException | InternalError e) {
      throw BufferErrors.unreachable(e);
    } finally {
      mover.aim(Raw.ALL, 0, packing);
      mover.close();
    }
  }

  private void move(long offset, long stride, long count, long length) {
    if (length >= PLAIN_BYTES && length < BULK_BYTES) {
      copyEach(offset, stride, count, length);
    } else if (count <= 2) {
      for (long i = 0; i < count; i++) {
        mover.part(offset + i * stride, 0, length, Basic.BYTE);
      }
    } else {
      if (run.size() != length) {
        run = new Run(Basic.BYTE, length);
      }
      mover.strided(offset, stride, count, run);
    }
  }

  private void copyEach(long offset, long stride, long count, long length) {
    MemorySegment memory = mover.memory;
    MemorySegment packed = mover.packed;
    long at = mover.at;
    for (long i = 0; i < count; i++, at += length) {
      if (mover.packing) {
        MemorySegment.copy(memory, offset + i * stride, packed, at, length);
      } else {
        MemorySegment.copy(packed, at, memory, offset + i * stride, length);
      }
    }
    mover.at = at;
  }
}
