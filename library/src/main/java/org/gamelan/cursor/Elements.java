package org.gamelan.cursor;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.gamelan.datatype.layout.Rows;
import org.gamelan.os.Raw;

/**
 * Single elements of primitive arrays as bits, and bits as bytes in native order. It is also a
 * template for {@link Clones}, in whose copies the JIT keeps only the branches of one primitive.
 */
final class Elements implements GridCopy {
  private static final VarHandle LONGS = view(long.class);
  private static final VarHandle INTS = view(int.class);
  private static final VarHandle SHORTS = view(short.class);

  @Override
  public void copy(
      Rows rows,
      long index,
      long step,
      int count,
      byte[] stage,
      int position,
      int spacing,
      boolean toStage) {
    int width = rows.element().size();
    int length = (int) rows.start(1);
    int row = (int) (index / length);
    long column = index % length;
    int rowStep = (int) Math.floorDiv(step, length);
    int columnStep = Math.floorMod(step, length);
    for (int i = 0, p = position; i < count; i++, p += spacing) {
      move(rows.row(row, length), (int) column, stage, p, width, toStage);
      row += rowStep;
      column += columnStep;
      if (column >= length) {
        column -= length;
        row++;
      }
    }
  }

  static void move(Object row, int column, byte[] stage, int position, int width, boolean toStage) {
    if (toStage) {
      store(stage, position, width, get(row, column));
    } else {
      set(row, column, load(stage, position, width));
    }
  }

  /** Reads and writes a primitive of two bytes or more anywhere in a byte array. */
  static VarHandle view(Class<?> primitive) {
    return MethodHandles.byteArrayViewVarHandle(primitive.arrayType(), ByteOrder.nativeOrder());
  }

  static long get(Object array, int index) {
    if (array instanceof double[] doubles) {
      return Double.doubleToRawLongBits(doubles[index]);
    } else if (array instanceof int[] ints) {
      return ints[index];
    } else if (array instanceof long[] longs) {
      return longs[index];
    } else if (array instanceof float[] floats) {
      return Float.floatToRawIntBits(floats[index]);
    } else if (array instanceof byte[] bytes) {
      return bytes[index];
    } else if (array instanceof short[] shorts) {
      return shorts[index];
    } else if (array instanceof char[] chars) {
      return chars[index];
    }
    return ((boolean[]) array)[index] ? 1 : 0;
  }

  static void set(Object array, int index, long bits) {
    if (array instanceof double[] doubles) {
      doubles[index] = Double.longBitsToDouble(bits);
    } else if (array instanceof int[] ints) {
      ints[index] = (int) bits;
    } else if (array instanceof long[] longs) {
      longs[index] = bits;
    } else if (array instanceof float[] floats) {
      floats[index] = Float.intBitsToFloat((int) bits);
    } else if (array instanceof byte[] bytes) {
      bytes[index] = (byte) bits;
    } else if (array instanceof short[] shorts) {
      shorts[index] = (short) bits;
    } else if (array instanceof char[] chars) {
      chars[index] = (char) bits;
    } else {
      ((boolean[]) array)[index] = (byte) bits != 0;
    }
  }

  static long load(byte[] bytes, int position, int width) {
    if (width == 8) {
      return (long) LONGS.get(bytes, position);
    } else if (width == 4) {
      return (int) INTS.get(bytes, position);
    }
    return width == 2 ? (short) SHORTS.get(bytes, position) : bytes[position];
  }

  static void store(byte[] bytes, int position, int width, long bits) {
    if (width == 8) {
      LONGS.set(bytes, position, bits);
    } else if (width == 4) {
      INTS.set(bytes, position, (int) bits);
    } else if (width == 2) {
      SHORTS.set(bytes, position, (short) bits);
    } else {
      bytes[position] = (byte) bits;
    }
  }

  static long load(long address, int width) {
    if (width == 8) {
      return Raw.getLong(address);
    } else if (width == 4) {
      return Raw.getInt(address);
    }
    return width == 2 ? Raw.getShort(address) : Raw.getByte(address);
  }

  static void store(long address, int width, long bits) {
    if (width == 8) {
      Raw.setLong(address, bits);
    } else if (width == 4) {
      Raw.setInt(address, (int) bits);
    } else if (width == 2) {
      Raw.setShort(address, (short) bits);
    } else {
      Raw.setByte(address, (byte) bits);
    }
  }
}
