package org.gamelan.codec;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * Writes <em>parcels</em>, one after another, into one array. A parcel is a run of objects, nulls
 * allowed, that a {@link Decoder} can read on its own.
 *
 * <p>A parcel is: the count; where its Java serialization stream starts; a tag for each object,
 * followed by the object if its class has a {@link Form}; and one stream with all the others. In
 * place of all that it may hold {@link #FAILED} and why.
 */
public final class Encoder {
  /** The datatype of a parcel's bytes. Of plain buffers, only those of bytes match it. */
  public static final Datatype TYPE = Datatype.of(Basic.SERIALIZED);

  static final int FAILED = -1;

  static final byte NULL = 0;
  static final byte NEW_CLASS = 1;
  static final byte SAME_CLASS = 2;
  static final byte SERIALIZED = 3;

  private final Output out;

  /** Writes into a new array. */
  public Encoder() {
    out = new Output(new byte[Output.SLACK]);
  }

  /** Writes into a used array, which the caller may give back once it has been sent. */
  public Encoder(SpareBytes spare) {
    out = new Output(spare.take(Output.SLACK));
  }

  /** Whether a message with that type signature holds a parcel. */
  public static boolean isParcel(int signature) {
    return signature == TYPE.layout().uniformSignature();
  }

  /** Appends a parcel of one object, and returns its length. */
  public int add(@Nullable Object value) {
    return add(new @Nullable Object[] {value}, 0, 1);
  }

  /** Appends a parcel of a slice of an array, and returns its length. A failure appends nothing. */
  public int add(@Nullable Object[] values, int offset, int count) {
    int start = out.size();
    try {
      reserveFor(values, offset, count);
      out.writeInt(count);
      out.writeInt(0);
      List<Object> others = writeThoseWithForms(values, offset, count);
      if (!others.isEmpty()) {
        out.overwriteInt(start + Integer.BYTES, out.size() - start);
        JavaSerialization.write(others, out);
      }
      return out.size() - start;
    } catch (MpiException e) {
      out.truncate(start);
      throw e;
    }
  }

  /** Appends a parcel that makes its reader throw that rank's error, and returns its length. */
  @SuppressWarnings("EnumOrdinal") // All ranks run the same library.
  public int addFailure(int rank, MpiException failure) {
    int start = out.size();
    out.writeInt(FAILED);
    out.writeInt(rank);
    out.writeInt(failure.errorClass().ordinal());
    out.writeString(failure.explanation());
    return out.size() - start;
  }

  /** The array that starts with the parcels. It is not a copy, and may be longer than they are. */
  public byte[] array() {
    return out.array();
  }

  /** The length of all the parcels. */
  public int size() {
    return out.size();
  }

  /** All the parcels, to be sent. */
  public Data data() {
    return Data.of(array(), size(), TYPE);
  }

  /** Growing by doubling would copy a large matrix several times. */
  private void reserveFor(@Nullable Object[] values, int offset, int count) {
    long bytes = 0;
    for (int i = 0; i < count; i++) {
      Object value = values[offset + i];
      Form form = value == null ? null : Forms.of(value.getClass());
      bytes += value == null || form == null ? 1 : 1 + form.leastBytes(value);
    }
    out.reserve(bytes);
  }

  private List<Object> writeThoseWithForms(@Nullable Object[] values, int offset, int count) {
    var others = new ArrayList<Object>();
    Form last = null;
    for (int i = 0; i < count; i++) {
      Object value = values[offset + i];
      Form form = value == null ? null : Forms.of(value.getClass());
      if (value == null) {
        out.writeByte(NULL);
      } else if (form == null) {
        out.writeByte(SERIALIZED);
        others.add(value);
      } else {
        out.writeByte(form == last ? SAME_CLASS : NEW_CLASS);
        if (form != last) {
          out.writeString(value.getClass().getName());
          out.writeInt(form.fingerprint());
          last = form;
        }
        form.write(value, out);
      }
    }
    return others;
  }
}
