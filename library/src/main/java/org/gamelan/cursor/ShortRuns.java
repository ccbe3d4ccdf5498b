package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.datatype.layout.Storage;
import org.gamelan.os.Raw;
import org.gamelan.os.Scopes;
import org.jspecify.annotations.Nullable;

/**
 * Copies a short buffer with no {@link Cursor}, for calls that take less time than opening one. It
 * serves a primitive array, a native segment, and a {@code Data} of one basic type in either.
 */
public final class ShortRuns {
  /** From here on, the copy takes so long that a cursor's cost is lost in it. */
  public static final int MAX_BYTES = 2048;

  private ShortRuns() {}

  /** The type of the buffer's elements, or null if this class does not serve it. */
  public static @Nullable Datatype type(@Nullable Object buffer) {
    if (buffer instanceof Data data) {
      Datatype type = data.type();
      boolean served =
          type.isPredefined()
              && Integer.bitCount(type.layout().shape().basics()) == 1
              && data.region().storage() instanceof Storage.Flat flat
              && !flat.isValue()
              && (flat.memory().getClass() == ShortCopies.NATIVE
                  || (flat.memory().getClass().isArray() && type == flatType(flat.memory())));
      return served ? type : null;
    }
    return buffer == null ? null : flatType(buffer);
  }

  private static @Nullable Datatype flatType(Object memory) {
    if (memory.getClass() == ShortCopies.NATIVE) {
      return Datatype.BYTE;
    }
    Basic element = FlatMemory.arrayElement(memory);
    return element == null || element == Basic.BOOLEAN ? null : Datatype.of(element);
  }

  /** The size of a buffer that has that {@link #type}. */
  public static long bytes(Object buffer, Datatype type) {
    if (buffer.getClass() == ShortCopies.NATIVE) {
      return ((MemorySegment) ShortCopies.NATIVE.cast(buffer)).byteSize();
    }
    return buffer instanceof Data data ? data.bytes() : Array.getLength(buffer) * type.size();
  }

  /**
   * Copies all of a buffer to or from raw memory. Returns false, with nothing copied, where only a
   * cursor can do that or say what is wrong.
   */
  public static boolean copy(
      Object buffer, Datatype type, long address, int bytes, boolean packing) {
    Object memory = buffer;
    long offset = 0;
    if (buffer instanceof Data data && data.region().storage() instanceof Storage.Flat flat) {
      memory = flat.memory();
      offset = data.region().origin();
    }
    if (memory.getClass() != ShortCopies.NATIVE) {
      return copyArray(memory, type, offset, address, bytes, packing);
    }
    var segment = (MemorySegment) ShortCopies.NATIVE.cast(memory);
    boolean words = bytes >= Long.BYTES && bytes <= ShortCopies.MAX_BYTES;
    try {
      if (words && packing) {
        ShortCopies.copyWords(segment, offset, Raw.ALL, address, bytes);
      } else if (words) {
        ShortCopies.copyWords(Raw.ALL, address, segment, offset, bytes);
      } else if (packing) {
        MemorySegment.copy(segment, offset, Raw.ALL, address, bytes);
      } else {
        MemorySegment.copy(Raw.ALL, address, segment, offset, bytes);
      }
      return true;
    } catch (IllegalStateException | IllegalArgumentException | WrongThreadException e) {
      return false;
    }
  }

  private static boolean copyArray(
      Object array, Datatype type, long offset, long address, int bytes, boolean packing) {
    int shift = Long.numberOfTrailingZeros(type.size());
    if ((offset & (type.size() - 1)) != 0) {
      return false;
    } else if (bytes > ShortCopies.MAX_BYTES) {
      ValueLayout element = FlatMemory.layout(Basic.first(type.layout().shape().basics()));
      int index = (int) (offset >> shift);
      if (packing) {
        MemorySegment.copy(array, index, Raw.ALL, element, address, bytes >> shift);
      } else {
        MemorySegment.copy(Raw.ALL, element, address, array, index, bytes >> shift);
      }
    } else if (packing) {
      ShortCopies.packArray(array, shift, offset, address, bytes);
    } else {
      ShortCopies.unpackArray(array, shift, offset, address, bytes);
    }
    return true;
  }

  /** Like {@link Cursor#stableAddress}, for a {@code Data} that this class serves. */
  public static long stableAddress(Object buffer) {
    if (buffer instanceof Data data
        && data.region().storage() instanceof Storage.Flat flat
        && flat.memory().getClass() == ShortCopies.NATIVE) {
      var segment = (MemorySegment) ShortCopies.NATIVE.cast(flat.memory());
      return Scopes.staysAlive(segment) ? segment.address() + data.region().origin() : 0;
    }
    return 0;
  }
}
