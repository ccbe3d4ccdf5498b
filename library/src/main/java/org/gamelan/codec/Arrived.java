package org.gamelan.codec;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.List;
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
  /** Up to this length, a message has no {@link Enclosures}. */
  public static final int SHORT_BYTES = Enclosures.LEAST_BYTES;

  private final Class<T> type;
  private final SpareBytes spare;
  private @Nullable Object room;
  private @Nullable Object guess;

  /** Takes this thread's spare array along, since any thread may meet the message. */
  public Arrived(Class<T> type, SpareBytes spare) {
    this.type = type;
    this.spare = spare.detach();
  }

  /** Does some of the work for a message that the thread is about to wait for. */
  public void anticipate(Habit habit) {
    guess = habit.guessArray();
  }

  /** Opens a cursor on room for a message. Returns false if that cannot become such an object. */
  public boolean open(Cursor cursor, int signature, long bytes) {
    boolean isParcel =
        (Encoder.isParcel(signature) && bytes <= Output.MOST_BYTES)
            || (type == Parcel.class && bytes == 0);
    try {
      if (isParcel && bytes <= SHORT_BYTES) {
        byte[] array = spare.take((int) bytes);
        room = new Parcel(array, 0, (int) bytes);
        cursor.open(array, bytes, Encoder.TYPE, true);
      } else {
        room =
            isParcel
                ? new Enclosures.Incoming((int) bytes, spare, guess)
                : plainRoom(type, signature, bytes);
        cursor.open(room, true);
      }
    } catch (OutOfMemoryError e) {
      throw CodecErrors.noRoom(bytes, e);
    }
    return room != null;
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

  /**
   * The object, once a message that fits has been received.
   *
   * @param own this thread's, which gets the parcel's array when that has been read
   */
  @SuppressWarnings("unchecked") // The room was made from the class.
  public T value(SpareBytes own, Habit habit) {
    if (room instanceof Enclosures.Incoming chain) {
      habit.note(false, chain.arrays);
      return valueOf(chain.parcel(), type, own);
    }
    habit.note(room instanceof Parcel, List.of());
    if (room instanceof Parcel parcel) {
      return valueOf(parcel, type, own);
    }
    Object filled = Objects.requireNonNull(room);
    return (T) (type.isArray() ? filled : Array.get(filled, 0));
  }

  /** Like {@link #value}, for a parcel that has been received some other way. */
  public static <T> T valueOf(Parcel parcel, Class<T> type, SpareBytes own) {
    if (type == Parcel.class) {
      return type.cast(parcel);
    }
    T value = parcel.single(type);
    parcel.giveTo(own);
    return value;
  }
}
