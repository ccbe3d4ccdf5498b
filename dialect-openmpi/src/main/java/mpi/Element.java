package mpi;

import java.lang.reflect.Array;

/** A Java primitive: the unit in which a datatype gives its sizes. */
enum Element {
  BYTE(byte.class, Byte.BYTES),
  BOOLEAN(boolean.class, 1),
  CHAR(char.class, Character.BYTES),
  SHORT(short.class, Short.BYTES),
  INT(int.class, Integer.BYTES),
  LONG(long.class, Long.BYTES),
  FLOAT(float.class, Float.BYTES),
  DOUBLE(double.class, Double.BYTES);

  final Class<?> primitive;
  final int bytes;

  Element(Class<?> primitive, int bytes) {
    this.primitive = primitive;
    this.bytes = bytes;
  }

  /** Whether the memory is an array of exactly so many of these. */
  boolean fills(Object memory, long count) {
    return memory.getClass().getComponentType() == primitive && Array.getLength(memory) == count;
  }
}
