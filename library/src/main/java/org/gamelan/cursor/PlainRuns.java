package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.datatype.layout.Region;
import org.gamelan.os.Raw;
import org.gamelan.os.Scopes;
import org.jspecify.annotations.Nullable;

/**
 * The commonest buffers, moved with no {@link Cursor}, which would double the cost of a short call:
 * one run of a basic type in an array of numbers, a native segment or a NIO buffer in native order.
 * This explains no mistake: whatever is not plainly right is left to a cursor. Thread-safe.
 */
public final class PlainRuns {
  /** Beyond this, a cursor's cost does not show, and its choice of copy does. */
  public static final int MOST_BYTES = 4096;

  private final SegmentViews views = new SegmentViews();

  /** The byte offset at which a {@link Data} starts in its memory, or -1 inside an item. */
  public static long offsetOf(Data data) {
    long origin = data.region().origin();
    return (origin & (data.type().size() - 1)) == 0 ? origin : -1;
  }

  /** The type of plain memory's items, or null. With no type given, the memory's own. */
  public static @Nullable Datatype typeOf(@Nullable Object memory, @Nullable Datatype given) {
    if (memory instanceof double[]) {
      return typeIn(Basic.DOUBLE, Datatype.DOUBLE, given);
    } else if (memory != null && memory.getClass() == RunCopies.NATIVE) {
      return typeIn(Basic.BYTE, Datatype.BYTE, given);
    }
    Basic element = FlatMemory.element(memory);
    if (element == null || element == Basic.BOOLEAN || memory instanceof MemorySegment) {
      return null;
    }
    Datatype type = typeIn(element, Datatype.of(element), given);
    return type != null
            && type.size() > 1
            && memory instanceof Buffer buffer
            && FlatMemory.isSwapped(buffer)
        ? null
        : type;
  }

  private static @Nullable Datatype typeIn(Basic element, Datatype own, @Nullable Datatype given) {
    if (given == null || given == own) {
      return own;
    }
    boolean fits =
        given.isPredefined()
            && Integer.bitCount(given.layout().shape().basics()) == 1
            && given.size() >= element.size()
            && Region.holds(element, given.layout());
    return fits ? given : null;
  }

  /**
   * The bytes of that many items of plain memory, or -1 if it does not hold them.
   *
   * @param counted false to take all that a call with no count would
   */
  public static long bytes(Object memory, boolean counted, long count, Datatype type) {
    long room;
    if (memory instanceof double[] numbers) {
      room = (long) numbers.length * Double.BYTES;
    } else if (memory.getClass() == RunCopies.NATIVE) {
      room = RunCopies.asNative(memory).byteSize();
    } else {
      room = (counted ? FlatMemory.capacity(memory) : FlatMemory.length(memory)) << shift(memory);
    }
    if (!counted) {
      return room;
    }
    return count >= 0 && count <= Integer.MAX_VALUE && count * type.size() <= room
        ? count * type.size()
        : -1;
  }

  /** Like {@link Cursor#stableAddress}, for a byte offset in plain memory. */
  public static long stableAddress(Object memory, long offset) {
    if (memory.getClass() != RunCopies.NATIVE) {
      return 0;
    }
    MemorySegment segment = RunCopies.asNative(memory);
    return Scopes.staysAlive(segment) ? segment.address() + offset : 0;
  }

  /**
   * Copies whole items between a byte offset in plain memory and an address. Returns false, with
   * nothing copied, where only a cursor can do that or say what is wrong.
   */
  public boolean copy(Object memory, long offset, long address, int bytes, boolean packing) {
    if (memory.getClass() == RunCopies.NATIVE) {
      return copyNative(memory, offset, address, bytes, packing);
    } else if (memory instanceof Buffer buffer) {
      return copyBuffer(buffer, offset, address, bytes, packing);
    }
    return copyArray(memory, offset, address, bytes, packing);
  }

  private boolean copyBuffer(Buffer buffer, long offset, long address, int bytes, boolean packing) {
    if (buffer.hasArray()) {
      long start = (long) buffer.arrayOffset() << shift(buffer);
      return copyArray(buffer.array(), start + offset, address, bytes, packing);
    }
    MemorySegment view = views.of(buffer);
    return view.getClass() == RunCopies.NATIVE && copyNative(view, offset, address, bytes, packing);
  }

  private static boolean copyArray(
      Object array, long offset, long address, int bytes, boolean packing) {
    int shift = shift(array);
    if (((offset | bytes) & ((1 << shift) - 1)) != 0) {
      return false;
    } else if (bytes > RunCopies.FEW_BYTES) {
      RunCopies.copyArray(array, offset, Raw.ALL, address, bytes, packing);
    } else if (packing) {
      RunCopies.packArray(array, shift, offset, address, bytes);
    } else {
      RunCopies.unpackArray(array, shift, offset, address, bytes);
    }
    return true;
  }

  private static boolean copyNative(
      Object segment, long offset, long address, int bytes, boolean packing) {
    try {
      if (packing) {
        RunCopies.copyNative(segment, offset, Raw.ALL, address, bytes);
      } else {
        RunCopies.copyNative(Raw.ALL, address, segment, offset, bytes);
      }
      return true;
    } catch (IllegalStateException | IllegalArgumentException | WrongThreadException unusable) {
      return false;
    }
  }

  private static int shift(Object memory) {
    return memory instanceof double[] ? 3 : RunCopies.element(memory).shift();
  }
}
