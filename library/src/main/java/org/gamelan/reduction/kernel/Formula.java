package org.gamelan.reduction.kernel;

/** What a generated kernel computes. Floating-point types have only the first four. */
public enum Formula {
  SUM,
  PROD,
  MIN,
  MAX,
  UNSIGNED_MIN,
  UNSIGNED_MAX,
  LAND,
  LOR,
  LXOR,
  BAND,
  BOR,
  BXOR;

  /** The same for unsigned integers. */
  Formula unsigned() {
    return switch (this) {
      case MIN -> UNSIGNED_MIN;
      case MAX -> UNSIGNED_MAX;
      default -> this;
    };
  }

  /** The kernel for integers of 1, 2, 4 or 8 bytes. */
  public Kernel onIntegers(int size) {
    return switch (size) {
      case Byte.BYTES -> ByteKernel.of(this);
      case Short.BYTES -> ShortKernel.of(this);
      case Integer.BYTES -> IntKernel.of(this);
      default -> LongKernel.of(this);
    };
  }

  /** The kernel for floating-point numbers of 4 or 8 bytes. */
  public Kernel onFloats(int size) {
    return size == Float.BYTES ? FloatKernel.of(this) : DoubleKernel.of(this);
  }
}
