package org.gamelan.datatype.layout;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** Facts about primitive arrays, NIO buffers and segments, found without allocating. */
public final class FlatMemory {
  private FlatMemory() {}

  /** The element type of a primitive array, or null for any other object. */
  public static @Nullable Basic arrayElement(@Nullable Object memory) {
    if (memory instanceof double[]) {
      return Basic.DOUBLE;
    } else if (memory instanceof int[]) {
      return Basic.INT;
    } else if (memory instanceof byte[]) {
      return Basic.BYTE;
    } else if (memory instanceof long[]) {
      return Basic.LONG;
    } else if (memory instanceof float[]) {
      return Basic.FLOAT;
    } else if (memory instanceof short[]) {
      return Basic.SHORT;
    } else if (memory instanceof char[]) {
      return Basic.CHAR;
    }
    return memory instanceof boolean[] ? Basic.BOOLEAN : null;
  }

  /** The element type of flat memory, or null for any other object. */
  public static @Nullable Basic element(@Nullable Object memory) {
    Basic element = arrayElement(memory);
    if (element != null) {
      return element;
    } else if (memory instanceof Buffer buffer) {
      return bufferElement(buffer);
    }
    return memory instanceof MemorySegment ? Basic.BYTE : null;
  }

  private static Basic bufferElement(Buffer buffer) {
    if (buffer instanceof ByteBuffer) {
      return Basic.BYTE;
    } else if (buffer instanceof DoubleBuffer) {
      return Basic.DOUBLE;
    } else if (buffer instanceof IntBuffer) {
      return Basic.INT;
    } else if (buffer instanceof LongBuffer) {
      return Basic.LONG;
    } else if (buffer instanceof FloatBuffer) {
      return Basic.FLOAT;
    } else if (buffer instanceof ShortBuffer) {
      return Basic.SHORT;
    }
    return Basic.CHAR;
  }

  /** How an element of a primitive array other than boolean[] lies in a segment. */
  public static ValueLayout layout(Basic element) {
    return switch (element) {
      case DOUBLE -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
      case INT -> ValueLayout.JAVA_INT_UNALIGNED;
      case LONG -> ValueLayout.JAVA_LONG_UNALIGNED;
      case FLOAT -> ValueLayout.JAVA_FLOAT_UNALIGNED;
      case SHORT -> ValueLayout.JAVA_SHORT_UNALIGNED;
      case CHAR -> ValueLayout.JAVA_CHAR_UNALIGNED;
      default -> ValueLayout.JAVA_BYTE;
    };
  }

  /** How many elements the memory has room for. */
  public static long capacity(Object memory) {
    if (memory.getClass().isArray()) {
      return Array.getLength(memory);
    }
    return memory instanceof Buffer buffer
        ? buffer.capacity()
        : ((MemorySegment) memory).byteSize();
  }

  /** How many elements a call takes when it is given no count. */
  public static long length(Object memory) {
    return memory instanceof Buffer buffer ? buffer.limit() : capacity(memory);
  }

  /** Whether a buffer keeps its numbers in the opposite order to the processor's. */
  public static boolean isSwapped(Buffer buffer) {
    ByteOrder order;
    if (buffer instanceof ByteBuffer bytes) {
      order = bytes.order();
    } else if (buffer instanceof DoubleBuffer doubles) {
      order = doubles.order();
    } else if (buffer instanceof IntBuffer ints) {
      order = ints.order();
    } else if (buffer instanceof LongBuffer longs) {
      order = longs.order();
    } else if (buffer instanceof FloatBuffer floats) {
      order = floats.order();
    } else if (buffer instanceof ShortBuffer shorts) {
      order = shorts.order();
    } else {
      order = ((CharBuffer) buffer).order();
    }
    return !ByteOrder.nativeOrder().equals(order);
  }

  /** All of a primitive array other than boolean[], or of a buffer up to its capacity. */
  public static MemorySegment segment(Object memory) {
    if (memory instanceof Buffer buffer) {
      return MemorySegment.ofBuffer(buffer.duplicate().clear());
    }
    if (memory instanceof double[] array) {
      return MemorySegment.ofArray(array);
    } else if (memory instanceof int[] array) {
      return MemorySegment.ofArray(array);
    } else if (memory instanceof long[] array) {
      return MemorySegment.ofArray(array);
    } else if (memory instanceof float[] array) {
      return MemorySegment.ofArray(array);
    } else if (memory instanceof short[] array) {
      return MemorySegment.ofArray(array);
    } else if (memory instanceof char[] array) {
      return MemorySegment.ofArray(array);
    }
    return MemorySegment.ofArray((byte[]) memory);
  }
}
