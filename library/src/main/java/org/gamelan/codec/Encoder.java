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
 * <p>A parcel is: the count; a tag for each object, followed by the object if its class has a
 * {@link Form}; and one Java serialization stream with all the others, the first of whose tags is
 * followed by the distance to it. In place of all that it may hold {@link #FAILED} and why.
 */
public final class Encoder {
  /** The datatype of a parcel's bytes. Of plain buffers, only those of bytes match it. */
  public static final Datatype TYPE = Datatype.of(Basic.SERIALIZED);

  // A parcel's first number. The count of objects is added to the last.
  static final int FAILED = 0;
  static final int RESERVED = 1;
  static final int NO_OBJECTS = 2;

  static final byte NULL = 0;
  static final byte NEW_CLASS = 1;
  static final byte SAME_CLASS = 2;
  static final byte SERIALIZED = 3;

  private final Output out;

  /** Writes into a new array. */
  public Encoder() {
    out = new Output(new byte[Output.SLACK], false);
  }

  /**
   * Writes one parcel into a used array, which the caller may give back once it has been sent. Long
   * arrays are left where they are, and must not change until then.
   */
  public Encoder(SpareBytes spare) {
    out = new Output(spare.take(Output.SLACK), true);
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
      if (count > 1 || (count == 1 && values[offset] instanceof Object[])) {
        reserveFor(values, offset, count);
      }
      out.writeCount(NO_OBJECTS + count);
      writeObjects(values, offset, count);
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
    out.writeCount(FAILED);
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

  /** The buffer to send if arrays were left in place, and else null. Ask once. */
  public @Nullable Object withEnclosures() {
    return out.enclosedBytes() == 0 ? null : Enclosures.Outgoing.of(out);
  }

  /** Growing by doubling would copy a large matrix several times. */
  private void reserveFor(@Nullable Object[] values, int offset, int count) {
    long bytes = 0;
    for (int i = 0; i < count; i++) {
      Object value = values[offset + i];
      NamedForm named = value == null ? null : Forms.of(value.getClass());
      bytes += value == null || named == null ? 1 : 1 + named.form.leastBytes(value, out);
    }
    out.reserve(bytes);
  }

  private void writeObjects(@Nullable Object[] values, int offset, int count) {
    List<Object> others = null;
    int afterDistance = 0;
    NamedForm last = null;
    for (int i = 0; i < count; i++) {
      Object value = values[offset + i];
      NamedForm named = value == null ? null : Forms.of(value.getClass());
      if (value == null) {
        out.writeByte(NULL);
      } else if (named == null) {
        out.writeByte(SERIALIZED);
        if (others == null) {
          others = new ArrayList<>();
          out.writeInt(0);
          afterDistance = out.size();
        }
        others.add(value);
      } else {
        out.writeByte(named == last ? SAME_CLASS : NEW_CLASS);
        if (named != last) {
          out.write(named.header, 0, named.header.length);
          last = named;
        }
        named.form.write(value, out);
      }
    }
    if (others != null) {
      out.overwriteInt(afterDistance - Integer.BYTES, out.size() - afterDistance);
      JavaSerialization.write(others, out);
    }
  }
}
