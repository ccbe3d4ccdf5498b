package org.gamelan.datatype.layout;

import static org.gamelan.error.ErrorClass.BUFFER;
import static org.gamelan.error.ErrorClass.COUNT;
import static org.gamelan.error.ErrorClass.TYPE;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.nio.Buffer;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** What can be wrong with the memory that a call is given. */
public final class BufferErrors {
  private BufferErrors() {}

  static MpiException notMemory(Object value) {
    return new MpiException(
        BUFFER,
        "a "
            + value.getClass().getTypeName()
            + " cannot be a buffer. Use a primitive array, an array of such rows, an array of"
            + " records, a NIO buffer or a MemorySegment; or a call for objects, such as sendObject.");
  }

  static MpiException negativeCount(long count) {
    return new MpiException(COUNT, "the count is " + count + ". It must be 0 or more.");
  }

  public static MpiException overflow(long count, Object type) {
    return new MpiException(
        COUNT, count + " items of " + type + " span more than 2^63 bytes. Check the count.");
  }

  static MpiException outOfBounds(
      @Nullable Object memory,
      long capacity,
      long origin,
      long count,
      Object type,
      long low,
      long high) {
    String items = (count == 1 ? "1 item of " : count + " items of ") + type;
    if (memory == null) {
      return new MpiException(
          BUFFER, "the buffer is null, but the call names " + items + ". Pass memory or count 0.");
    }
    return new MpiException(
        BUFFER,
        items
            + (origin == 0 ? "" : " at byte offset " + origin)
            + " would reach from byte "
            + low
            + " to byte "
            + high
            + ", but the buffer ("
            + describe(memory)
            + ") has "
            + capacity
            + " bytes. "
            + (low < 0
                ? "Start further into the buffer."
                : "Lower the count or the offset, or enlarge the buffer."));
  }

  static MpiException wrongElements(
      @Nullable Object memory, Basic element, Object type, int foreign) {
    return new MpiException(
        TYPE,
        "the buffer ("
            + describe(memory)
            + ") holds "
            + element
            + " elements, but the datatype ("
            + type
            + ") has "
            + Basic.first(foreign)
            + ". Use a datatype made of "
            + element
            + ", or keep mixed data in a byte[], ByteBuffer or MemorySegment.");
  }

  static MpiException notWholeRecords(Object[] array, Object type) {
    String name = array.getClass().getComponentType().getSimpleName();
    return new MpiException(
        TYPE,
        "the datatype ("
            + type
            + ") does not pick whole records out of the buffer ("
            + describe(array)
            + "). Use Datatype.of("
            + name
            + ".class), or a type built from it whose displacements are whole extents.");
  }

  static MpiException nullRow(Object[] rows, int index) {
    return new MpiException(
        BUFFER, "row " + index + " of the buffer (" + describe(rows) + ") is null. Allocate it.");
  }

  static MpiException rowsChanged() {
    return new MpiException(
        BUFFER,
        "a row of the buffer was replaced by null or by one of another length after the buffer"
            + " was described. Make a new Data, and leave buffers alone while they are in use.");
  }

  public static MpiException partOfJoined() {
    return new MpiException(
        BUFFER, "joined data is one item, and cannot be divided. Pass its pieces one by one.");
  }

  public static MpiException readOnly(Object memory) {
    return new MpiException(
        BUFFER,
        "the buffer (" + describe(memory) + ") is read-only. Receive into writable memory.");
  }

  public static MpiException singleValue(@Nullable Object value) {
    return new MpiException(
        BUFFER, "a single " + describe(value) + " cannot change. Receive into an array of one.");
  }

  public static MpiException wrongThread(@Nullable Throwable cause) {
    return new MpiException(
        BUFFER,
        "the buffer is confined to a thread other than \""
            + Thread.currentThread().getName()
            + "\". Use it on its own thread, or allocate it from Arena.ofShared().",
        cause);
  }

  public static MpiException closed(@Nullable Throwable cause) {
    return new MpiException(
        BUFFER,
        "the buffer's arena has been closed. Keep it open until every call that uses it is done.",
        cause);
  }

  /** Explains what the JDK threw at an access to a segment. */
  public static MpiException unreachable(Throwable cause) {
    if (cause instanceof WrongThreadException) {
      return wrongThread(cause);
    } else if (cause instanceof IllegalStateException) {
      return closed(cause);
    }
    return new MpiException(
        BUFFER,
        "the buffer's memory could not be reached. If it maps a file, do not shorten the file.",
        cause);
  }

  public static MpiException badRecord(Object[] array, int index, boolean read, Throwable cause) {
    String place = "element " + index + " of the buffer (" + describe(array) + ")";
    if (read && array[index] == null) {
      return new MpiException(BUFFER, place + " is null. Fill every element that is sent.");
    }
    return new MpiException(
        BUFFER,
        read
            ? place + " could not be read: " + cause + ". Nested records must not be null."
            : "the constructor of " + place + " refused the values received: " + cause,
        cause);
  }

  private static String describe(@Nullable Object memory) {
    if (memory == null) {
      return "null";
    } else if (memory instanceof MemorySegment) {
      return "MemorySegment";
    } else if (memory instanceof Buffer buffer) {
      String kind = buffer.getClass().getSimpleName();
      for (Class<?> c = buffer.getClass(); c != Buffer.class; c = c.getSuperclass()) {
        kind = c.getSimpleName();
      }
      return kind + " of capacity " + buffer.capacity();
    }
    String name = memory.getClass().getSimpleName();
    return memory.getClass().isArray()
        ? name.replaceFirst("\\[", "[" + Array.getLength(memory))
        : name;
  }
}
