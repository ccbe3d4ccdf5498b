package mpi;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.jspecify.annotations.Nullable;

/** A Java primitive: the unit in which a datatype gives its sizes. */
enum Element {
  BYTE(byte.class, Byte.BYTES, ByteBuffer.class),
  BOOLEAN(boolean.class, 1, null),
  CHAR(char.class, Character.BYTES, CharBuffer.class),
  SHORT(short.class, Short.BYTES, ShortBuffer.class),
  INT(int.class, Integer.BYTES, IntBuffer.class),
  LONG(long.class, Long.BYTES, LongBuffer.class),
  FLOAT(float.class, Float.BYTES, FloatBuffer.class),
  DOUBLE(double.class, Double.BYTES, DoubleBuffer.class);

  final Class<?> primitive;
  final int bytes;
  final Class<?> arrayClass;
  private final @Nullable Class<?> bufferClass;

  Element(Class<?> primitive, int bytes, @Nullable Class<?> bufferClass) {
    this.primitive = primitive;
    this.bytes = bytes;
    this.arrayClass = primitive.arrayType();
    this.bufferClass = bufferClass;
  }

  /** Whether the memory is an array, or a buffer up to its limit, of exactly so many of these. */
  boolean fills(Object memory, long count) {
    if (memory instanceof Buffer buffer) {
      return buffer.limit() == count && bufferClass != null && bufferClass.isInstance(buffer);
    }
    return memory.getClass() == arrayClass && Array.getLength(memory) == count;
  }
}
