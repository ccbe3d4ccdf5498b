package org.gamelan.codec;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.Objects;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * Room for a message that is to become one object. It should be a parcel. Plain data will do if the
 * class says how to read it: a number, a record of primitives, or an array of either. A receiver
 * that asks for a {@link Parcel} gets it undecoded, and an empty one for an empty message.
 *
 * @param <T> the class that the receiver asks for
 */
public final class Arrived<T> {
  private final Class<T> type;
  private final @Nullable Object room;

  public Arrived(Class<T> type, int signature, long bytes, SpareBytes spare) {
    this.type = type;
    boolean parcel =
        (Encoder.isParcel(signature) && bytes <= Output.MOST_BYTES)
            || (type == Parcel.class && bytes == 0);
    room =
        parcel
            ? new Parcel(spare.take((int) bytes), 0, (int) bytes)
            : plainRoom(type, signature, bytes);
  }

  private static @Nullable Object plainRoom(Class<?> type, int signature, long bytes) {
    Class<?> element =
        type.isArray()
            ? type.getComponentType()
            : MethodType.methodType(type).unwrap().returnType();
    try {
      long size = Data.of(Array.newInstance(element, 0)).type().size();
      long count = bytes / size;
      if (element.isArray()
          || bytes % size != 0
          || (type.isArray() ? count > Output.MOST_BYTES : count != 1)) {
        return null;
      }
      Object array = Array.newInstance(element, (int) count);
      var cursor = new Cursor();
      cursor.open(array, true);
      return cursor.accepts(signature, bytes) ? array : null;
    } catch (MpiException hasNoDatatype) {
      return null;
    }
  }

  /** Whether the message can become an object of the class. */
  public boolean fits() {
    return room != null;
  }

  /** The buffer to receive into; null if the message does not fit. */
  public @Nullable Object buffer() {
    return room instanceof Parcel parcel ? parcel.data() : room;
  }

  /** The object, once a message that fits has been received. */
  @SuppressWarnings("unchecked") // The room was made from the class.
  public T value() {
    Object filled = Objects.requireNonNull(room);
    if (filled instanceof Parcel parcel) {
      return type == Parcel.class ? type.cast(parcel) : parcel.single(type);
    }
    return (T) (type.isArray() ? filled : Array.get(filled, 0));
  }
}
