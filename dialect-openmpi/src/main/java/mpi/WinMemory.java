package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.window.Window;
import org.jspecify.annotations.Nullable;

/** Turns the buffer of a {@link Win}, with a size in its elements, into the library's memory. */
final class WinMemory {
  private WinMemory() {}

  static Window window(
      Communicator communicator,
      @Nullable Buffer base,
      int size,
      int unit,
      org.gamelan.info.Info hints) {
    // Open MPI refuses null, so programs give an empty buffer, with any size, to expose nothing.
    int elements = base != null && base.capacity() == 0 ? Math.min(size, 0) : size;
    Data memory = firstOf(base, elements);
    return Window.over(
        communicator, memory, memory.bytes(), (long) unit * elementBytes(base), hints);
  }

  /** Open MPI takes any memory as bytes, so a buffer keeps its type only to keep its byte order. */
  static Data firstOf(@Nullable Buffer base, int size) {
    int capacity = base == null ? 0 : base.capacity();
    int element = elementBytes(base);
    if (size < 0 || size > capacity) {
      throw WinErrors.size(size, capacity, element);
    }
    return base == null || order(base) != ByteOrder.nativeOrder()
        ? Data.slice(base, 0, size)
        : Data.slice(MemorySegment.ofBuffer(base.duplicate().clear()), 0, (long) size * element);
  }

  /** The buffer if it has so many elements, or else a new one of its type. */
  static Buffer withRoom(@Nullable Buffer base, int size, int flavor) {
    if (flavor != Win.FLAVOR_PRIVATE && flavor != Win.FLAVOR_SHARED) {
      throw WinErrors.flavor(flavor);
    } else if (base != null && base.capacity() >= size) {
      return base;
    }
    int capacity = Math.max(size, 0);
    return switch (base) {
      case CharBuffer _ -> MPI.newCharBuffer(capacity);
      case ShortBuffer _ -> MPI.newShortBuffer(capacity);
      case IntBuffer _ -> MPI.newIntBuffer(capacity);
      case LongBuffer _ -> MPI.newLongBuffer(capacity);
      case FloatBuffer _ -> MPI.newFloatBuffer(capacity);
      case DoubleBuffer _ -> MPI.newDoubleBuffer(capacity);
      case null, default -> MPI.newByteBuffer(capacity);
    };
  }

  private static int elementBytes(@Nullable Buffer base) {
    return (int) Data.of(base).type().size();
  }

  private static ByteOrder order(Buffer base) {
    return switch (base) {
      case ByteBuffer bytes -> bytes.order();
      case CharBuffer chars -> chars.order();
      case ShortBuffer shorts -> shorts.order();
      case IntBuffer ints -> ints.order();
      case LongBuffer longs -> longs.order();
      case FloatBuffer floats -> floats.order();
      case DoubleBuffer doubles -> doubles.order();
    };
  }
}
