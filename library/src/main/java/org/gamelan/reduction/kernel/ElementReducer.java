package org.gamelan.reduction.kernel;

import org.jspecify.annotations.Nullable;

/** A predefined operation that a generated kernel carries out. */
final class ElementReducer extends Reducer {
  private final Kernel kernel;

  ElementReducer(int code, int unit, Kernel kernel) {
    super(code, true, unit);
    this.kernel = kernel;
  }

  @Override
  boolean takes(@Nullable Object array) {
    return array != null && array.getClass() == kernel.arrayType();
  }

  @Override
  public void combine(long left, long right, long out, long bytes) {
    kernel.combine(left, right, out, bytes);
  }

  @Override
  void combine(
      long left,
      @Nullable Object rightArray,
      long right,
      @Nullable Object outArray,
      long out,
      long bytes) {
    kernel.combine(left, rightArray, right, outArray, out, bytes);
  }
}
