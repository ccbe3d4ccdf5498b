package org.gamelan.cursor;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import org.gamelan.datatype.layout.Basic;

/** Every kind of memory, made from and read back as an image of its bytes. */
final class Memories {
  /** Memory, and a way to see it as bytes in native order. */
  record Sample(Object memory, Supplier<byte[]> image) {}

  static final ByteOrder FOREIGN =
      ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN)
          ? ByteOrder.LITTLE_ENDIAN
          : ByteOrder.BIG_ENDIAN;

  private Memories() {}

  static ByteBuffer wrap(byte[] image) {
    return ByteBuffer.wrap(image).order(ByteOrder.nativeOrder());
  }

  /** A ByteBuffer whose position and limit are anywhere. */
  static Sample byteBuffer(byte[] image, ByteOrder order, Random random) {
    int size = image.length;
    ByteBuffer whole =
        random.nextBoolean() ? ByteBuffer.allocate(size + 3) : ByteBuffer.allocateDirect(size + 3);
    ByteBuffer buffer = whole.slice(3, size).order(order).put(image).limit(size / 2);
    return new Sample(
        buffer,
        () -> {
          var bytes = new byte[size];
          whole.get(3, bytes);
          return bytes;
        });
  }

  /** Memory that holds any datatype. */
  static Sample bytes(byte[] image, Random random) {
    MemorySegment segment;
    switch (random.nextInt(4)) {
      case 0 -> segment = Arena.ofAuto().allocate(image.length);
      case 1 -> segment = MemorySegment.ofArray(new long[image.length]).asSlice(0, image.length);
      case 2 -> {
        return byteBuffer(image, ByteOrder.nativeOrder(), random);
      }
      default -> {
        return elements(image, Basic.BYTE, random);
      }
    }
    segment.copyFrom(MemorySegment.ofArray(image));
    return new Sample(segment, () -> segment.toArray(ValueLayout.JAVA_BYTE));
  }

  /** An array, rectangular, ragged or deep rows, or a typed buffer in either order. */
  static Sample elements(byte[] image, Basic element, Random random) {
    int length = image.length / element.size();
    int kind = random.nextInt(element.size() == 1 ? 4 : 6);
    if (kind >= 4) {
      return typedBuffer(image, element, kind == 4, random);
    }
    var rows = new ArrayList<Object>();
    int width = random.nextInt(1, 80);
    while (length % width != 0) {
      width--;
    }
    ByteBuffer source = wrap(image);
    for (int left = length; left > 0 || rows.isEmpty(); ) {
      int n = kind == 0 ? left : Math.min(left, kind == 1 ? width : random.nextInt(2 * width));
      Object row = Array.newInstance(element.carrier(), n);
      for (int i = 0; i < n; i++) {
        Array.set(row, i, read(source, element));
      }
      rows.add(row);
      left -= n;
    }
    Object[] matrix = rows.toArray((Object[]) Array.newInstance(element.carrier().arrayType(), 0));
    Object memory = kind == 0 ? matrix[0] : matrix;
    if (kind == 3) {
      var planes = (Object[]) Array.newInstance(matrix.getClass(), 2);
      planes[0] = Arrays.copyOf(matrix, matrix.length / 2);
      planes[1] = Arrays.copyOfRange(matrix, matrix.length / 2, matrix.length);
      memory = planes;
    }
    return new Sample(
        memory,
        () -> {
          var bytes = new byte[image.length];
          ByteBuffer target = wrap(bytes);
          for (Object row : matrix) {
            for (int i = 0; i < Array.getLength(row); i++) {
              write(target, Array.get(row, i));
            }
          }
          return bytes;
        });
  }

  private static Sample typedBuffer(byte[] image, Basic element, boolean foreign, Random random) {
    int flip = foreign ? element.size() - 1 : 0;
    Sample bytes =
        byteBuffer(flipped(image, flip), foreign ? FOREIGN : ByteOrder.nativeOrder(), random);
    ByteBuffer buffer = ((ByteBuffer) bytes.memory).clear();
    Buffer view =
        switch (element) {
          case CHAR -> buffer.asCharBuffer();
          case SHORT -> buffer.asShortBuffer();
          case INT -> buffer.asIntBuffer();
          case LONG -> buffer.asLongBuffer();
          case FLOAT -> buffer.asFloatBuffer();
          default -> buffer.asDoubleBuffer();
        };
    return new Sample(view.position(view.limit() / 2), () -> flipped(bytes.image.get(), flip));
  }

  private static byte[] flipped(byte[] image, int flip) {
    var flipped = new byte[image.length];
    for (int i = 0; i < image.length; i++) {
      flipped[i] = image[i ^ flip];
    }
    return flipped;
  }

  private static Object read(ByteBuffer from, Basic element) {
    return switch (element) {
      case BYTE -> from.get();
      case BOOLEAN -> from.get() != 0;
      case CHAR -> from.getChar();
      case SHORT -> from.getShort();
      case INT -> from.getInt();
      case LONG -> from.getLong();
      case FLOAT -> from.getFloat();
      default -> from.getDouble();
    };
  }

  private static void write(ByteBuffer to, Object value) {
    switch (value) {
      case Byte b -> to.put(b);
      case Boolean b -> to.put((byte) (b ? 1 : 0));
      case Character c -> to.putChar(c);
      case Short s -> to.putShort(s);
      case Integer i -> to.putInt(i);
      case Long l -> to.putLong(l);
      case Float f -> to.putFloat(f);
      default -> to.putDouble((Double) value);
    }
  }
}
