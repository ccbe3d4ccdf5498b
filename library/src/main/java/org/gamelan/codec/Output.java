package org.gamelan.codec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.gamelan.cursor.Cursor;
import org.jspecify.annotations.Nullable;

/** A growing array of bytes, which {@link Input} reads. A single number has its low byte first. */
final class Output extends OutputStream {
  static final int MOST_BYTES = Integer.MAX_VALUE - 16;

  static final int SLACK = 128;

  private byte[] bytes;
  private MemorySegment segment;
  private int size;
  private @Nullable Cursor cursor;

  /** Starts in that array, whatever it holds. */
  Output(byte[] start) {
    bytes = start;
    segment = MemorySegment.ofArray(start);
  }

  byte[] array() {
    return bytes;
  }

  int size() {
    return size;
  }

  void truncate(int newSize) {
    size = newSize;
  }

  /** Makes room for that many more bytes. */
  void reserve(long more) {
    long needed = size + more;
    if (needed > MOST_BYTES) {
      throw CodecErrors.tooLarge(needed);
    }
    if (needed > bytes.length) {
      long capacity = Math.max(needed + SLACK, 2L * bytes.length);
      bytes = Arrays.copyOf(bytes, (int) Math.min(capacity, MOST_BYTES));
      segment = MemorySegment.ofArray(bytes);
    }
  }

  /** It may replace the array, so call it before using that. */
  private int take(long count) {
    reserve(count);
    int at = size;
    size += (int) count;
    return at;
  }

  @Override
  public void write(int value) {
    writeByte((byte) value);
  }

  @Override
  public void write(byte[] source, int offset, int length) {
    int at = take(length);
    System.arraycopy(source, offset, bytes, at, length);
  }

  void writeByte(byte value) {
    int at = take(1);
    bytes[at] = value;
  }

  void writeBoolean(boolean value) {
    write(value ? 1 : 0);
  }

  void writeInt(int value) {
    overwriteInt(take(Integer.BYTES), value);
  }

  void overwriteInt(int at, int value) {
    for (int i = 0; i < Integer.BYTES; i++) {
      bytes[at + i] = (byte) (value >> (Byte.SIZE * i));
    }
  }

  void writeLong(long value) {
    writeInt((int) value);
    writeInt((int) (value >> Integer.SIZE));
  }

  /** One byte a character, or two: UTF-8 would lose unpaired surrogates. */
  void writeString(String text) {
    int bits = 0;
    for (int i = 0; i < text.length(); i++) {
      bits |= text.charAt(i);
    }
    boolean narrow = bits <= 0xff;
    writeBoolean(narrow);
    writeInt(text.length());
    if (narrow) {
      write(text.getBytes(ISO_8859_1), 0, text.length());
    } else {
      writePacked(text.toCharArray());
    }
  }

  /** Writes the elements of an array that is a buffer. */
  void writePacked(Object array) {
    if (cursor == null) {
      cursor = new Cursor();
    }
    cursor.open(array, false);
    int at = take(cursor.size());
    cursor.pack(segment, at, cursor.size());
  }
}
