package org.gamelan.codec;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gamelan.cursor.WholeArrays;
import org.jspecify.annotations.Nullable;

/** A growing array of bytes, which {@link Input} reads. A single number has its low byte first. */
final class Output extends OutputStream {
  static final int MOST_BYTES = Integer.MAX_VALUE - 16;

  static final int SLACK = 128;

  static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, LITTLE_ENDIAN);
  static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  /** A count has so many bits in each byte, whose top bit says that more follow. */
  static final int COUNT_BITS = 7;

  private final boolean leavesArrays;
  private byte[] bytes;
  private int size;
  private @Nullable List<Object> enclosures;
  private long enclosedBytes;

  /**
   * Starts in that array, whatever it holds.
   *
   * @param leavesArrays whether long arrays become {@link Enclosures}
   */
  Output(byte[] start, boolean leavesArrays) {
    this.bytes = start;
    this.leavesArrays = leavesArrays;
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
    if (needed + enclosedBytes > MOST_BYTES) {
      throw CodecErrors.tooLarge(needed + enclosedBytes);
    }
    if (needed > bytes.length) {
      long capacity = Math.max(needed + SLACK, 2L * bytes.length);
      bytes = Arrays.copyOf(bytes, (int) Math.min(capacity, MOST_BYTES));
    }
  }

  /** Whether an array of primitives of that size is to be left where it is. */
  boolean encloses(long arrayBytes) {
    return leavesArrays && arrayBytes >= Enclosures.LEAST_BYTES;
  }

  void enclose(Object array, long arrayBytes) {
    if (enclosures == null) {
      enclosures = new ArrayList<>();
    }
    enclosures.add(array);
    enclosedBytes += arrayBytes;
    reserve(0);
  }

  List<Object> enclosures() {
    return enclosures == null ? List.of() : enclosures;
  }

  long enclosedBytes() {
    return enclosedBytes;
  }

  /** It may replace the array, so call it before using that. */
  private int take(long count) {
    if (count > bytes.length - size) {
      reserve(count);
    }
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
    INT.set(bytes, at, value);
  }

  void writeLong(long value) {
    int at = take(Long.BYTES);
    LONG.set(bytes, at, value);
  }

  /** A number that is not negative, in as few bytes as it needs. */
  void writeCount(int count) {
    int rest = count;
    for (; rest >>> COUNT_BITS != 0; rest >>>= COUNT_BITS) {
      write(rest | 1 << COUNT_BITS);
    }
    write(rest);
  }

  /** One byte a character, or two: UTF-8 would lose unpaired surrogates. */
  @SuppressWarnings("deprecation") // It takes each character's low byte, with no array between.
  void writeString(String text) {
    int length = text.length();
    boolean narrow = isNarrow(text);
    writeBoolean(narrow);
    writeCount(length);
    if (narrow) {
      int at = take(length);
      text.getBytes(0, length, bytes, at);
    } else {
      writePacked(text.toCharArray(), (long) length * Character.BYTES);
    }
  }

  /** For a string that is held in bytes, the compiler drops this whole loop. */
  private static boolean isNarrow(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff) {
        return false;
      }
    }
    return true;
  }

  /** Writes the elements of an array that is a buffer of that size. */
  void writePacked(Object array, long arrayBytes) {
    int at = take(arrayBytes);
    WholeArrays.copy(array, bytes, at, true);
  }
}
