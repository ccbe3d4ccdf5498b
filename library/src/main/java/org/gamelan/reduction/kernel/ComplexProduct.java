package org.gamelan.reduction.kernel;

import org.gamelan.datatype.layout.Basic;
import org.gamelan.os.Raw;

/** PROD on complex numbers. Floats are multiplied as doubles, then rounded. */
final class ComplexProduct extends Reducer {
  ComplexProduct(Basic complex) {
    super(Predefined.PROD.code(), true, complex.size());
  }

  @Override
  public void combine(long left, long right, long out, long bytes) {
    int half = unit() / 2;
    for (long at = 0; at < bytes; at += unit()) {
      double a = load(left + at, half);
      double b = load(left + at + half, half);
      double c = load(right + at, half);
      double d = load(right + at + half, half);
      store(out + at, half, a * c - b * d);
      store(out + at + half, half, a * d + b * c);
    }
  }

  /** The float or double at an address. */
  static double load(long address, int size) {
    return size == Float.BYTES
        ? Float.intBitsToFloat(Raw.getInt(address))
        : Double.longBitsToDouble(Raw.getLong(address));
  }

  private static void store(long address, int size, double value) {
    if (size == Float.BYTES) {
      Raw.setInt(address, Float.floatToRawIntBits((float) value));
    } else {
      Raw.setLong(address, Double.doubleToRawLongBits(value));
    }
  }
}
