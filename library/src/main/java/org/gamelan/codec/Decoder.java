package org.gamelan.codec;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Reads one parcel of an {@link Encoder}. Use it on the thread of the user's call. */
public final class Decoder {
  private final Input in;
  private final int count;
  private final Classes classes;
  private JavaSerialization.@Nullable Reader serialized;
  private @Nullable Form form;

  /**
   * Opens a parcel whose objects must all be of the expected class.
   *
   * @throws MpiException if the parcel holds its sender's failure
   */
  Decoder(Input in, Class<?> expected) {
    this.in = in;
    classes = Classes.expecting(expected);
    int first = in.readCount();
    if (first == Encoder.FAILED) {
      throw readFailure(in);
    }
    count = first - Encoder.NO_OBJECTS;
    in.require(count);
  }

  @SuppressWarnings("EnumOrdinal") // All ranks run the same library.
  private static MpiException readFailure(Input in) {
    int rank = in.readInt();
    ErrorClass errorClass = ErrorClass.values()[in.readBelow(ErrorClass.values().length)];
    return CodecErrors.senderFailed(rank, errorClass, in.readString());
  }

  /** The object in a parcel of one. */
  // The class was checked; null only if null was sent.
  @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
  <T> T single() {
    if (count != 1) {
      throw CodecErrors.notOneObject(count);
    }
    return (T) next();
  }

  /** The number of objects. */
  public int count() {
    return count;
  }

  /** Stores all the objects, from an offset. The caller has checked that there is room. */
  public void readInto(@Nullable Object[] values, int offset) {
    for (int i = 0; i < count; i++) {
      values[offset + i] = next();
    }
  }

  private @Nullable Object next() {
    return switch (in.readByte()) {
      case Encoder.NULL -> null;
      case Encoder.NEW_CLASS -> readForm().read(in);
      case Encoder.SAME_CLASS -> lastForm().read(in);
      case Encoder.SERIALIZED -> readSerialized();
      default -> throw CodecErrors.garbled();
    };
  }

  private Form readForm() {
    NamedForm named = classes.readForm(in);
    named.checkFilterAllows();
    form = named.form;
    return named.form;
  }

  private Form lastForm() {
    if (form == null) {
      throw CodecErrors.garbled();
    }
    return form;
  }

  private @Nullable Object readSerialized() {
    if (serialized == null) {
      serialized = JavaSerialization.reader(in.from(in.readInt()), classes);
    }
    Object value = serialized.next();
    if (value != null) {
      classes.checkExpected(value.getClass());
    }
    return value;
  }
}
