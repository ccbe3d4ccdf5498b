package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.FlatMemory;

/** Moves a whole array that is a buffer to or from its packed bytes in a byte array. */
public final class WholeArrays {
  private WholeArrays() {}

  /** The packed bytes lie from a position on. */
  public static void copy(Object array, byte[] packed, int position, boolean packing) {
    Basic element = FlatMemory.arrayElement(array);
    if (element == null) {
      var cursor = new Cursor();
      cursor.open(array, !packing);
      cursor.move(0, MemorySegment.ofArray(packed), position, cursor.size(), packing);
      return;
    }
    int length = Array.getLength(array);
    int width = element.size();
    long bytes = (long) length * width;
    if (bytes > RunCopies.FEW_BYTES && element != Basic.BOOLEAN) {
      RunCopies.copyArray(array, 0, MemorySegment.ofArray(packed), position, bytes, packing);
    } else {
      for (int i = 0; i < length; i++) {
        Elements.move(array, i, packed, position + i * width, width, packing);
      }
    }
  }
}
