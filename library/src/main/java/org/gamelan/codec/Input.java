package org.gamelan.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import org.gamelan.cursor.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * Reads what an {@link Output} wrote. It trusts no length until it has seen that the bytes exist.
 */
final class Input extends InputStream {
  private final byte[] bytes;
  private final MemorySegment segment;
  private final int end;
  private int position;
  private @Nullable Cursor cursor;

  Input(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.segment = MemorySegment.ofArray(bytes);
    this.position = start;
    this.end = end;
  }

  void require(long count) {
    if (count < 0 || count > end - position) {
      throw CodecErrors.garbled();
    }
  }

  private int take(long count) {
    require(count);
    int at = position;
    position += (int) count;
    return at;
  }

  byte readByte() {
    return bytes[take(1)];
  }

  boolean readBoolean() {
    return readByte() != 0;
  }

  int readInt() {
    int at = take(Integer.BYTES);
    int value = 0;
    for (int i = 0; i < Integer.BYTES; i++) {
      value |= Byte.toUnsignedInt(bytes[at + i]) << (Byte.SIZE * i);
    }
    return value;
  }

  int readBelow(int bound) {
    int value = readInt();
    if (value < 0 || value >= bound) {
      throw CodecErrors.garbled();
    }
    return value;
  }

  long readLong() {
    long low = Integer.toUnsignedLong(readInt());
    return (long) readInt() << Integer.SIZE | low;
  }

  String readString() {
    if (readBoolean()) {
      int length = readInt();
      return new String(bytes, take(length), length, ISO_8859_1);
    }
    return new String((char[]) readPacked(char.class, Character.BYTES));
  }

  /** Reads a length, and an array of that many elements of that many bytes each. */
  Object readPacked(Class<?> element, long elementBytes) {
    int length = readInt();
    int at = take(length * elementBytes);
    Object array = Array.newInstance(element, length);
    if (cursor == null) {
      cursor = new Cursor();
    }
    cursor.open(array, true);
    cursor.unpack(segment, at, cursor.size());
    return array;
  }

  /** As a stream, it is spared the lock that {@code ByteArrayInputStream} takes for each byte. */
  @Override
  public int read() {
    return position < end ? Byte.toUnsignedInt(bytes[position++]) : -1;
  }

  @Override
  public int read(byte[] target, int offset, int length) {
    int count = Math.min(length, available());
    System.arraycopy(bytes, take(count), target, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return end - position;
  }
}
