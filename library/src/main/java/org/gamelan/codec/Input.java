package org.gamelan.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import org.gamelan.cursor.WholeArrays;

/**
 * Reads what an {@link Output} wrote. It trusts no length until it has seen that the bytes exist.
 */
final class Input extends InputStream {
  private final byte[] bytes;
  private final int end;
  private final List<Object> enclosures;
  private int position;
  private int enclosuresRead;

  Input(byte[] bytes, int start, int end) {
    this(bytes, start, end, List.of());
  }

  Input(byte[] bytes, int start, int end, List<Object> enclosures) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
    this.enclosures = enclosures;
  }

  /** The bytes from so far ahead on. */
  Input from(int distance) {
    require(distance);
    return new Input(bytes, position + distance, end);
  }

  /** Passes over those very bytes, if they come next. */
  boolean skipIfNext(byte[] known) {
    boolean isNext =
        known.length <= available()
            && Arrays.equals(bytes, position, position + known.length, known, 0, known.length);
    position += isNext ? known.length : 0;
    return isNext;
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
    return (int) Output.INT.get(bytes, take(Integer.BYTES));
  }

  int readCount() {
    long count = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += Output.COUNT_BITS) {
      byte next = readByte();
      count |= (long) (next & Byte.MAX_VALUE) << shift;
      if (next >= 0 && count <= Integer.MAX_VALUE) {
        return (int) count;
      }
    }
    throw CodecErrors.garbled();
  }

  int readBelow(int bound) {
    int value = readInt();
    if (value < 0 || value >= bound) {
      throw CodecErrors.garbled();
    }
    return value;
  }

  long readLong() {
    return (long) Output.LONG.get(bytes, take(Long.BYTES));
  }

  String readString() {
    if (readBoolean()) {
      int length = readCount();
      return new String(bytes, take(length), length, ISO_8859_1);
    }
    return new String((char[]) readPacked(char.class, Character.BYTES));
  }

  /** Reads a length, and an array of that many elements of that many bytes each. */
  Object readPacked(Class<?> element, long elementBytes) {
    int length = readCount();
    int at = take(length * elementBytes);
    Object array = Array.newInstance(element, length);
    WholeArrays.copy(array, bytes, at, false);
    return array;
  }

  Object nextEnclosure(Class<?> element) {
    Object array = enclosuresRead < enclosures.size() ? enclosures.get(enclosuresRead++) : null;
    if (array == null || array.getClass().getComponentType() != element) {
      throw CodecErrors.garbled();
    }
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
