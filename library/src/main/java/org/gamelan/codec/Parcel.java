package org.gamelan.codec;

import java.nio.ByteBuffer;
import java.util.List;
import org.gamelan.datatype.Data;

/** The bytes of a run of objects, or of the failure to encode them. */
public final class Parcel {
  private final byte[] bytes;
  private final int offset;
  private final int length;
  private final List<Object> enclosures;

  public Parcel(byte[] bytes, int offset, int length) {
    this(bytes, offset, length, List.of());
  }

  Parcel(byte[] bytes, int offset, int length, List<Object> enclosures) {
    this.enclosures = enclosures;
    this.bytes = bytes;
    this.offset = offset;
    this.length = length;
  }

  /** Room to receive a parcel of that length. */
  public static Parcel blank(int length) {
    if (length < 0) {
      throw CodecErrors.garbled();
    }
    return new Parcel(new byte[length], 0, length);
  }

  /** Gives the array back, once the objects have been read. */
  public void giveTo(SpareBytes spare) {
    spare.give(bytes);
  }

  public int length() {
    return length;
  }

  /** The bytes as a buffer. */
  public Data data() {
    return Data.of(bytes, offset, length, Encoder.TYPE);
  }

  /** Puts as many of the first bytes as there is room for. */
  public void copyStartTo(ByteBuffer room) {
    room.put(bytes, offset, Math.min(length, room.remaining()));
  }

  /** Starts to read objects of that class. Throws if the parcel holds a failure. */
  public Decoder open(Class<?> expected) {
    return new Decoder(new Input(bytes, offset, offset + length, enclosures), expected);
  }

  /** The one object. */
  public <T> T single(Class<T> type) {
    return open(type).single();
  }
}
