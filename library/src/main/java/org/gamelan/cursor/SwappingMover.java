package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Run;
import org.gamelan.datatype.layout.Sequence;
import org.gamelan.datatype.layout.Shape;

/** Moves the runs of a NIO buffer whose byte order is not native, reversing each number. */
final class SwappingMover extends SegmentMover {
  // By width / 4. Copying between the two orders reverses, whichever of them is native.
  private static final ValueLayout[] BIG = {
    JAVA_SHORT_UNALIGNED.withOrder(BIG_ENDIAN),
    JAVA_INT_UNALIGNED.withOrder(BIG_ENDIAN),
    JAVA_LONG_UNALIGNED.withOrder(BIG_ENDIAN)
  };
  private static final ValueLayout[] LITTLE = {
    JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN),
    JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN),
    JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN)
  };

  /** The size of the buffer's own elements. If it is 1, the datatype says where numbers lie. */
  int elementSize = 1;

  @Override
  public void part(long offset, long skip, long bytes, Basic basic) {
    if (elementSize > 1) {
      numbers(0, offset + skip, bytes, elementSize);
    } else if (basic.width() > 1) {
      numbers(offset, skip, bytes, basic.width());
    } else {
      super.part(offset, skip, bytes, basic);
    }
  }

  @Override
  public void strided(long offset, long stride, long count, Shape item) {
    boolean numbersAreElements =
        item instanceof Run
            && Basic.first(item.basics()).width() == elementSize
            && (offset | stride) % elementSize == 0;
    if (!((elementSize == 1 || numbersAreElements) && moveHot(offset, stride, count, item))) {
      item.walkEach(offset, stride, count, this);
    }
  }

  @Override
  public void parts(long offset, Sequence sequence, int first, int end) {
    sequence.walkParts(offset, first, end, this);
  }

  private void numbers(long offset, long skip, long bytes, int width) {
    long head = Math.min(bytes, -skip & (width - 1));
    long whole = (bytes - head) / width;
    singleBytes(offset, skip, head, width);
    long first = offset + skip + head;
    if (packing) {
      MemorySegment.copy(memory, BIG[width / 4], first, packed, LITTLE[width / 4], at, whole);
    } else {
      MemorySegment.copy(packed, BIG[width / 4], at, memory, LITTLE[width / 4], first, whole);
    }
    at += whole * width;
    long done = head + whole * width;
    singleBytes(offset, skip + done, bytes - done, width);
  }

  private void singleBytes(long offset, long skip, long bytes, int width) {
    for (long i = skip; i < skip + bytes; i++, at++) {
      long mirrored = offset + (i ^ (width - 1));
      if (packing) {
        packed.set(JAVA_BYTE, at, memory.get(JAVA_BYTE, mirrored));
      } else {
        memory.set(JAVA_BYTE, mirrored, packed.get(JAVA_BYTE, at));
      }
    }
  }
}
