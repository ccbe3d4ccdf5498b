package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.gamelan.os.Raw;

/** The latency path: a few contiguous bytes to or from raw memory, with no call and no view. */
final class ShortCopies {
  static final int MAX_BYTES = 64;

  /** The class of native segments that map no file. */
  static final Class<?> NATIVE = Raw.ALL.getClass();

  private ShortCopies() {}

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
    for (int i = 0; i < count; i++, from += fromStride, to += toStride) {
      Raw.setLong(to, Raw.getLong(from));
    }
  }

  /** Copies 8 bytes or more between native segments. The last word may overlap the one before. */
  static void copyWords(Object from, long fromOffset, Object to, long toOffset, int bytes) {
    var source = (MemorySegment) NATIVE.cast(from);
    var target = (MemorySegment) NATIVE.cast(to);
    int last = bytes - 8;
    for (int k = 0; k < last; k += 8) {
      target.set(
          JAVA_LONG_UNALIGNED, toOffset + k, source.get(JAVA_LONG_UNALIGNED, fromOffset + k));
    }
    long word = source.get(JAVA_LONG_UNALIGNED, fromOffset + last);
    target.set(JAVA_LONG_UNALIGNED, toOffset + last, word);
  }
}
