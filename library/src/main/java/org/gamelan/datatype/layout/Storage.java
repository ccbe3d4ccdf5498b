package org.gamelan.datatype.layout;

import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A user's object, understood as memory. A new kind of memory is a new case here, and a new mover
 * in the cursor package.
 */
public sealed interface Storage {
  /** The bytes that datatypes may address. */
  long capacity();

  /** Null, which has no bytes. */
  record None() implements Storage {
    @Override
    public long capacity() {
      return 0;
    }
  }

  /**
   * A primitive array, NIO buffer or segment.
   *
   * @param isValue whether it is only the copy of a single value, and so cannot receive
   */
  record Flat(Object memory, Basic element, boolean isValue) implements Storage {
    @Override
    public long capacity() {
      return FlatMemory.capacity(memory) << element.shift();
    }
  }

  /** An array of rows. */
  record Matrix(Rows rows) implements Storage {
    @Override
    public long capacity() {
      return rows.elements() << rows.element().shift();
    }
  }

  /** An array of records, which datatypes address as if it held C structs of this extent. */
  @SuppressWarnings("ArrayRecordComponent") // the user's own array, compared by identity
  record Records(Object[] array, long extent, boolean isValue) implements Storage {
    @Override
    public long capacity() {
      return array.length * extent;
    }
  }

  /** Pieces of memory that travel as one item of so many packed bytes. */
  record Joined(List<Region> pieces, long capacity) implements Storage {}

  /** Understands any kind of memory but records, whose extent only their datatype knows. */
  static Storage of(@Nullable Object memory) {
    if (memory == null) {
      return new None();
    }
    Basic element = FlatMemory.element(memory);
    if (element != null) {
      return new Flat(memory, element, false);
    }
    if (Rows.isRows(memory)) {
      return new Matrix(Rows.of(memory));
    }
    Basic boxed = boxed(memory);
    Object copy = Array.newInstance(boxed.carrier(), 1);
    Array.set(copy, 0, memory);
    return new Flat(copy, boxed, true);
  }

  private static Basic boxed(Object value) {
    return switch (value) {
      case Double _ -> Basic.DOUBLE;
      case Integer _ -> Basic.INT;
      case Long _ -> Basic.LONG;
      case Float _ -> Basic.FLOAT;
      case Short _ -> Basic.SHORT;
      case Byte _ -> Basic.BYTE;
      case Character _ -> Basic.CHAR;
      case Boolean _ -> Basic.BOOLEAN;
      default -> throw BufferErrors.notMemory(value);
    };
  }
}
