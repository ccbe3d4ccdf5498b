package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.os.Copy;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;

/**
 * Copies one run that has been checked. A few bytes move a word at a time, with no call and no
 * view. Each of the JDK's bulk copies is named once, since the compilers unfold it wherever it
 * stands.
 */
final class RunCopies {
  static final int FEW_BYTES = 64;
  private static final int PAGE = 4096;

  /** The class of native segments that map no file. */
  static final Class<?> NATIVE = Raw.ALL.getClass();

  private RunCopies() {}

  static Basic element(Object flat) {
    return Objects.requireNonNull(FlatMemory.element(flat));
  }

  /** Tells the compiler the exact class. */
  static MemorySegment asNative(Object segment) {
    return (MemorySegment) NATIVE.cast(segment);
  }

  /** Copies whole elements between a byte offset in a primitive array and any segment. */
  static void copyArray(
      Object array, long offset, MemorySegment packed, long at, long bytes, boolean packing) {
    if (Copy.leavesToSystem(packed, bytes)) {
      copyLongArray(array, offset, at, bytes, packing);
      return;
    }
    Basic element = element(array);
    int index = (int) (offset >> element.shift());
    int count = (int) (bytes >> element.shift());
    if (packing) {
      fromArray(array, index, packed, FlatMemory.layout(element), at, count);
    } else {
      toArray(packed, FlatMemory.layout(element), at, array, index, count);
    }
  }

  /** The segments are made next to their use, so that the compiler can do without them. */
  private static void copyLongArray(
      Object array, long offset, long address, long bytes, boolean packing) {
    Os.CURRENT.copyArray(FlatMemory.segment(array).asSlice(offset, bytes), address, packing);
  }

  private static void fromArray(
      Object array, int index, MemorySegment to, ValueLayout element, long at, int count) {
    MemorySegment.copy(array, index, to, element, at, count);
  }

  private static void toArray(
      MemorySegment from, ValueLayout element, long at, Object array, int index, int count) {
    MemorySegment.copy(from, element, at, array, index, count);
  }

  /** Copies between segments of the class {@link #NATIVE}. */
  static void copyNative(Object from, long fromOffset, Object to, long toOffset, int bytes) {
    if (bytes >= Long.BYTES && bytes <= FEW_BYTES) {
      copyWords(from, fromOffset, to, toOffset, bytes);
    } else {
      Copy.plain(asNative(from), fromOffset, asNative(to), toOffset, bytes);
    }
  }

  /** Packs whole elements of {@code 1 << shift} bytes, from a byte offset in a primitive array. */
  static void packArray(Object array, int shift, long offset, long address, int bytes) {
    int index = (int) (offset >> shift);
    int done = 0;
    if (array instanceof byte[] source) {
      for (; done + 8 <= bytes; done += 8, index += 8) {
        Raw.setLong(address + done, Elements.load(source, index, 8));
      }
    }
    for (; done < bytes; done += 1 << shift) {
      Elements.store(address + done, 1 << shift, Elements.get(array, index++));
    }
  }

  static void unpackArray(Object array, int shift, long offset, long address, int bytes) {
    int index = (int) (offset >> shift);
    int done = 0;
    if (array instanceof byte[] target) {
      for (; done + 8 <= bytes; done += 8, index += 8) {
        Elements.store(target, index, 8, Raw.getLong(address + done));
      }
    }
    for (; done < bytes; done += 1 << shift) {
      Elements.set(array, index++, Elements.load(address + done, 1 << shift));
    }
  }

  /** Copies evenly spaced words between raw addresses. */
  static void copyStrided(long from, long fromStride, long to, long toStride, int count) {
    // The processor's prefetches for stores a page apart evict each other. Out of order, it makes
    // none.
    int swapped = Math.abs(toStride) < PAGE ? 0 : count & -4;
    for (int k = 0; k < swapped; k++) {
      int i = k ^ (k >> 1 & 1);
      Raw.setLong(to + i * toStride, Raw.getLong(from + i * fromStride));
    }
    from += swapped * fromStride;
    to += swapped * toStride;
    for (int i = swapped; i < count; i++, from += fromStride, to += toStride) {
      Raw.setLong(to, Raw.getLong(from));
    }
  }

  /** Copies 8 bytes or more between native segments. The last word may overlap the one before. */
  static void copyWords(Object from, long fromOffset, Object to, long toOffset, int bytes) {
    MemorySegment source = asNative(from);
    MemorySegment target = asNative(to);
    int last = bytes - 8;
    for (int k = 0; k < last; k += 8) {
      target.set(
          JAVA_LONG_UNALIGNED, toOffset + k, source.get(JAVA_LONG_UNALIGNED, fromOffset + k));
    }
    long word = source.get(JAVA_LONG_UNALIGNED, fromOffset + last);
    target.set(JAVA_LONG_UNALIGNED, toOffset + last, word);
  }
}
