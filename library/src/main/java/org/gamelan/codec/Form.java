package org.gamelan.codec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the values of one class are written without Java serialization. The class alone fixes the
 * classes of all that a value refers to, so values have no cycles and name no further classes.
 */
interface Form {
  void write(Object value, Output out);

  Object read(Input in);

  /** A quick estimate, seldom above, of what {@link #write} appends. */
  default long leastBytes(Object value, Output out) {
    return 0;
  }

  /** Tells apart two versions of a class. It is the same in every JVM. */
  default int fingerprint() {
    return 0;
  }

  /** The record classes whose constructors {@link #read} may run. */
  default List<Class<?>> records() {
    return List.of();
  }

  default void writeNullable(@Nullable Object value, Output out) {
    out.writeBoolean(value != null);
    if (value != null) {
      write(value, out);
    }
  }

  default @Nullable Object readNullable(Input in) {
    return in.readBoolean() ? read(in) : null;
  }
}
