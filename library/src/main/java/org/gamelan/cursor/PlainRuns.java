package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/**
 * The commonest buffers, moved with no {@link Cursor}, which would double the cost of a short
 * message: a run in an array of numbers as its own type, or in a native segment as bytes or such
 * numbers. This explains no mistake: whatever is not plainly right is left to a cursor.
 */
public final class PlainRuns {
  /** Beyond this, a cursor's cost does not show, and its choice of copy does. */
  public static final int MOST_BYTES = 4096;

  private PlainRuns() {}

  /** The byte offset at which a {@link Data} starts in its memory, or -1 inside an item. */
  public static long offsetOf(Data data) {
    long origin = data.region().origin();
    return (origin & (data.type().size() - 1)) == 0 ? origin : -1;
  }

  /** The type of a plain buffer's items, or null. With no type given, the buffer's own. */
  public static @Nullable Datatype typeOf(@Nullable Object buffer, @Nullable Datatype given) {
    Datatype own;
    if (buffer instanceof double[]) {
      own = Datatype.DOUBLE;
    } else if (buffer instanceof int[]) {
      own = Datatype.INT;
    } else if (buffer instanceof byte[]) {
      own = given == Datatype.UNSIGNED_BYTE ? given : Datatype.BYTE;
    } else if (buffer instanceof long[]) {
      own = Datatype.LONG;
    } else if (buffer instanceof float[]) {
      own = Datatype.FLOAT;
    } else if (buffer != null && buffer.getClass() == ShortCopies.NATIVE) {
      own = given == Datatype.DOUBLE || given == Datatype.INT ? given : Datatype.BYTE;
    } else {
      return null;
    }
    return given == null || given == own ? own : null;
  }

  /**
   * The bytes of that many items of a plain buffer, or -1 if it does not hold them or cannot be
   * used.
   *
   * @param counted false to take the whole buffer
   */
  public static long bytes(
      Object buffer, boolean counted, long count, Datatype type, boolean writing) {
    long room;
    if (buffer.getClass() == ShortCopies.NATIVE) {
      var segment = (MemorySegment) buffer;
      if (!segment.scope().isAlive()
          || !segment.isAccessibleBy(Thread.currentThread())
          || (writing && segment.isReadOnly())) {
        return -1;
      }
      room = segment.byteSize();
    } else {
      room = Array.getLength(buffer) * type.size();
    }
    if (!counted) {
      return room;
    }
    return count >= 0 && count <= Integer.MAX_VALUE && count * type.size() <= room
        ? count * type.size()
        : -1;
  }

  /**
   * Copies whole items from a byte offset in a plain buffer. Returns false if it has just been
   * closed.
   */
  public static boolean pack(Object buffer, long offset, long address, int bytes) {
    if (buffer.getClass() == ShortCopies.NATIVE) {
      return copy(buffer, offset, Raw.ALL, address, bytes);
    } else if (buffer instanceof double[] numbers) {
      MemorySegment.copy(
          numbers,
          (int) (offset / Double.BYTES),
          Raw.ALL,
          JAVA_DOUBLE_UNALIGNED,
          address,
          bytes / Double.BYTES);
    } else if (buffer instanceof int[] numbers) {
      MemorySegment.copy(
          numbers,
          (int) (offset / Integer.BYTES),
          Raw.ALL,
          JAVA_INT_UNALIGNED,
          address,
          bytes / Integer.BYTES);
    } else if (buffer instanceof long[] numbers) {
      MemorySegment.copy(
          numbers,
          (int) (offset / Long.BYTES),
          Raw.ALL,
          JAVA_LONG_UNALIGNED,
          address,
          bytes / Long.BYTES);
    } else if (buffer instanceof float[] numbers) {
      MemorySegment.copy(
          numbers,
          (int) (offset / Float.BYTES),
          Raw.ALL,
          JAVA_FLOAT_UNALIGNED,
          address,
          bytes / Float.BYTES);
    } else {
      MemorySegment.copy((byte[]) buffer, (int) offset, Raw.ALL, JAVA_BYTE, address, bytes);
    }
    return true;
  }

  /**
   * Copies whole items to a byte offset in a plain buffer. Returns false if it has just been
   * closed.
   */
  public static boolean unpack(Object buffer, long offset, long address, int bytes) {
    if (buffer.getClass() == ShortCopies.NATIVE) {
      return copy(Raw.ALL, address, buffer, offset, bytes);
    } else if (buffer instanceof double[] numbers) {
      MemorySegment.copy(
          Raw.ALL,
          JAVA_DOUBLE_UNALIGNED,
          address,
          numbers,
          (int) (offset / Double.BYTES),
          bytes / Double.BYTES);
    } else if (buffer instanceof int[] numbers) {
      MemorySegment.copy(
          Raw.ALL,
          JAVA_INT_UNALIGNED,
          address,
          numbers,
          (int) (offset / Integer.BYTES),
          bytes / Integer.BYTES);
    } else if (buffer instanceof long[] numbers) {
      MemorySegment.copy(
          Raw.ALL,
          JAVA_LONG_UNALIGNED,
          address,
          numbers,
          (int) (offset / Long.BYTES),
          bytes / Long.BYTES);
    } else if (buffer instanceof float[] numbers) {
      MemorySegment.copy(
          Raw.ALL,
          JAVA_FLOAT_UNALIGNED,
          address,
          numbers,
          (int) (offset / Float.BYTES),
          bytes / Float.BYTES);
    } else {
      MemorySegment.copy(Raw.ALL, JAVA_BYTE, address, (byte[]) buffer, (int) offset, bytes);
    }
    return true;
  }

  private static boolean copy(Object from, long fromOffset, Object to, long toOffset, int bytes) {
    try {
      if (bytes >= Long.BYTES && bytes <= ShortCopies.MAX_BYTES) {
        ShortCopies.copyWords(from, fromOffset, to, toOffset, bytes);
      } else {
        var source = (MemorySegment) ShortCopies.NATIVE.cast(from);
        MemorySegment.copy(
            source, fromOffset, (MemorySegment) ShortCopies.NATIVE.cast(to), toOffset, bytes);
      }
      return true;
    } catch (IllegalStateException closed) {
      return false;
    }
  }
}
