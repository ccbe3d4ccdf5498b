package org.gamelan.codec;

import java.lang.invoke.MethodType;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Reads one parcel of an {@link Encoder}. Use it on the thread of the user's call. */
public final class Decoder {
  private final Input in;
  private final int count;
  private final Input stream;
  private final Class<?> expected;
  private final Classes classes;
  private JavaSerialization.@Nullable Reader serialized;
  private @Nullable Form form;

  /**
   * Opens a parcel whose objects must all be of the expected class.
   *
   * @throws MpiException if the parcel holds its sender's failure
   */
  @SuppressWarnings("EnumOrdinal") // All ranks run the same library.
  public Decoder(byte[] bytes, int offset, int length, Class<?> expected) {
    this.expected =
        expected.isPrimitive() ? MethodType.methodType(expected).wrap().returnType() : expected;
    classes = new Classes(this.expected);
    in = new Input(bytes, offset, offset + length);
    count = in.readInt();
    if (count == Encoder.FAILED) {
      int rank = in.readInt();
      ErrorClass errorClass = ErrorClass.values()[in.readBelow(ErrorClass.values().length)];
      throw CodecErrors.senderFailed(rank, errorClass, in.readString());
    }
    stream = new Input(bytes, offset + in.readBelow(length), offset + length);
    in.require(count);
  }

  /** The object in a parcel of one. */
  @SuppressWarnings({"unchecked", "NullAway"}) // The class was checked; null only if null was sent.
  public static <T> T single(byte[] bytes, int offset, int length, Class<T> type) {
    var decoder = new Decoder(bytes, offset, length, type);
    if (decoder.count != 1) {
      throw CodecErrors.notOneObject(decoder.count);
    }
    return (T) decoder.next();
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
    String name = in.readString();
    Class<?> type = classes.find(name).orElseThrow(() -> CodecErrors.noSuchClass(name));
    checkExpected(type);
    Form found = Forms.of(type);
    if (found == null || found.fingerprint() != in.readInt()) {
      throw CodecErrors.classDiffers(type);
    }
    found.records().forEach(JavaSerialization::checkFilterAllows);
    form = found;
    return found;
  }

  private Form lastForm() {
    if (form == null) {
      throw CodecErrors.garbled();
    }
    return form;
  }

  private @Nullable Object readSerialized() {
    if (serialized == null) {
      serialized = JavaSerialization.reader(stream, classes);
    }
    Object value = serialized.next();
    if (value != null) {
      checkExpected(value.getClass());
    }
    return value;
  }

  private void checkExpected(Class<?> type) {
    if (!expected.isAssignableFrom(type)) {
      throw CodecErrors.wrongClass(type, expected);
    }
  }
}
