package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/** Random access to the packed bytes of a buffer: it picks the way to move each kind of memory. */
class Access extends OpenBuffer {
  static final int STAGE_BYTES = 16 << 10;
  private static final int LONG_BYTES = 4096;

  /** Whether both ranges are whole elements of one kind of array. */
  final boolean hasArrayLike(long position, Access other, long otherPosition, long bytes) {
    Object array = contiguousArray(position);
    Object otherArray = other.contiguousArray(otherPosition);
    return array != null
        && otherArray != null
        && array.getClass() == otherArray.getClass()
        && (bytes & ((1L << shift) - 1)) == 0;
  }

  /** The system's copy can be five times slower between arrays, which tend to be aligned alike. */
  final void copyArray(long position, Access to, long toPosition, long bytes) {
    System.arraycopy(
        Objects.requireNonNull(memory),
        (int) ((start + position) >> shift),
        Objects.requireNonNull(to.memory),
        (int) ((to.start + toPosition) >> shift),
        (int) (bytes >> shift));
  }

  /** Packs to raw memory. The range has been checked. */
  final void packRaw(long position, long address, int bytes) {
    Object source = memory;
    long offset = start + position;
    if (source != null && isShortArray(offset, bytes)) {
      RunCopies.packArray(source, shift, offset, address, bytes);
    } else if (source != null && isShortNative(source, bytes)) {
      copyWords(source, offset, Raw.ALL, address, bytes);
    } else if (kind == RAW && bytes <= PlainRuns.MOST_BYTES) {
      RunCopies.copyNative(Raw.ALL, offset, Raw.ALL, address, bytes);
    } else if (needsStage(bytes)) {
      packStaged(position, address, bytes);
    } else {
      move(position, Raw.ALL, address, bytes, true);
    }
  }

  /** Unpacks from raw memory. The range has been checked. */
  final void unpackRaw(long position, long address, int bytes) {
    Object target = memory;
    long offset = start + position;
    if (target != null && isShortArray(offset, bytes)) {
      RunCopies.unpackArray(target, shift, offset, address, bytes);
    } else if (target != null && isShortNative(target, bytes)) {
      copyWords(Raw.ALL, address, target, offset, bytes);
    } else if (kind == RAW && bytes <= PlainRuns.MOST_BYTES) {
      RunCopies.copyNative(Raw.ALL, address, Raw.ALL, offset, bytes);
    } else {
      move(position, Raw.ALL, address, bytes, false);
    }
  }

  /** Whether this is a long transfer of short runs, by a mover with no stage of its own. */
  private boolean needsStage(int bytes) {
    return isScattered()
        && bytes >= LONG_BYTES
        && (kind != MOVER || memory instanceof RowsMover)
        && layout.shape().untyped().firstRun() < LONG_BYTES;
  }

  /** Another core has read raw memory, and only a bulk copy takes back many lines at a time. */
  private void packStaged(long position, long address, int bytes) {
    MemorySegment stage = stage();
    for (long done = 0; done < bytes; done += STAGE_BYTES) {
      long piece = Math.min(STAGE_BYTES, bytes - done);
      move(position + done, stage, 0, piece, true);
      Copy.bulk(stage, 0, Raw.ALL, address + done, piece);
    }
  }

  /** Scratch space of {@link #STAGE_BYTES}. */
  final MemorySegment stage() {
    MemorySegment stage = tools().stage;
    if (stage == null) {
      stage = MemorySegment.ofArray(new long[STAGE_BYTES / Long.BYTES]);
      tools().stage = stage;
    }
    return stage;
  }

  private boolean isShortArray(long offset, int bytes) {
    return kind == ARRAY
        && contiguous
        && bytes <= RunCopies.FEW_BYTES
        && ((offset | bytes) & ((1L << shift) - 1)) == 0;
  }

  private boolean isShortNative(Object segment, int bytes) {
    return segment.getClass() == RunCopies.NATIVE
        && contiguous
        && bytes >= 8
        && bytes <= RunCopies.FEW_BYTES;
  }

  private static void copyWords(Object from, long fromOffset, Object to, long toOffset, int bytes) {
    try {
      RunCopies.copyWords(from, fromOffset, to, toOffset, bytes);
    } catch (IllegalStateException | WrongThreadException e) {
      throw BufferErrors.unreachable(e);
    }
  }

  /** Moves packed bytes to or from any segment. The range has been checked. */
  final void move(long position, MemorySegment packed, long at, long bytes, boolean packing) {
    if (bytes == 0) {
      return;
    } else if (contiguous && (bytes > RunCopies.FEW_BYTES || kind == ARRAY)) {
      copyRun(position, packed, at, bytes, packing);
      return;
    }
    Mover mover = mover();
    mover.aim(packed, at, packing);
    try {
      if (contiguous) {
        mover.part(start, position, bytes, Basic.BYTE);
      } else {
        var shape = kind == SWAPPED_SEGMENT ? layout.shape() : layout.shape().untyped();
        shape.walkRepeated(start, stride, skipped + position, bytes, mover);
      }
    } catch (IllegalStateException | WrongThreadException | InternalError e) {
      throw BufferErrors.unreachable(e);
    } finally {
      mover.aim(Raw.ALL, 0, packing);
      if (kind != MOVER) {
        mover.close();
      }
    }
  }

  /** A mover's loops are slow until they are compiled, and the bulk copy is not. */
  private void copyRun(long position, MemorySegment packed, long at, long bytes, boolean packing) {
    Object array = contiguousArray(position);
    long offset = start + position;
    try {
      if (array != null && (bytes & ((1L << shift) - 1)) == 0) {
        RunCopies.copyArray(array, offset, packed, at, bytes, packing);
      } else if (packing) {
        Copy.bulk(segment(), offset, packed, at, bytes);
      } else {
        Copy.bulk(packed, at, segment(), offset, bytes);
      }
    } catch (IllegalStateException | WrongThreadException | InternalError e) {
      throw BufferErrors.unreachable(e);
    }
  }

  private Mover mover() {
    if (kind == MOVER && memory instanceof Mover mover) {
      return mover;
    }
    SegmentMover mover = tools().segments;
    if (kind == SWAPPED_SEGMENT) {
      tools().swapping.elementSize = 1 << shift;
      mover = tools().swapping;
    }
    mover.memory = segment();
    return mover;
  }
}
