package org.gamelan.reduction.kernel;

import org.jspecify.annotations.Nullable;

/**
 * One commutative operation on one primitive type: {@code out = left op right}, element by element.
 * Subclasses come from {@code src/build/GenerateKernels.java}.
 *
 * <p>Native memory is not checked. The result may be exactly an operand, but may not otherwise
 * overlap one.
 */
public abstract class Kernel {
  /**
   * Covers every index and count. C2 vectorises only if it sees that their sums cannot overflow.
   */
  static final int MASK = (int) Views.STEP - 1;

  /** The most bytes that one loop takes. */
  static final int SLICE = 1 << 24;

  /** With fewer elements, setting a vector loop up costs more than it saves. */
  private static final int BULK_FROM = 16;

  private final Class<?> arrayType;
  private final int sizeBits;

  Kernel(Class<?> arrayType, int elementSize) {
    this.arrayType = arrayType;
    this.sizeBits = Integer.numberOfTrailingZeros(elementSize);
  }

  /** The kind of array that an operand or the result may be. */
  public final Class<?> arrayType() {
    return arrayType;
  }

  /** Combines native memory. */
  public final void combine(long left, long right, long out, long bytes) {
    if (bytes == 1 << sizeBits) {
      single(left, right, out);
      return;
    }
    long done = 0;
    for (; bytes - done > SLICE; done += SLICE) {
      inMemory(left + done, right + done, out + done, elements(SLICE));
    }
    inMemory(left + done, right + done, out + done, elements(bytes - done));
  }

  /**
   * Combines native memory with an operand, into a result. Each of those is a byte offset in an
   * array of {@link #arrayType}, or an address if its array is null.
   */
  public final void combine(
      long left,
      @Nullable Object rightArray,
      long right,
      @Nullable Object outArray,
      long out,
      long bytes) {
    long done = 0;
    for (; bytes - done > SLICE; done += SLICE) {
      slice(left + done, rightArray, right + done, outArray, out + done, elements(SLICE));
    }
    slice(left + done, rightArray, right + done, outArray, out + done, elements(bytes - done));
  }

  private void slice(
      long left,
      @Nullable Object rightArray,
      long right,
      @Nullable Object outArray,
      long out,
      int count) {
    if (outArray == null) {
      if (rightArray == null) {
        inMemory(left, right, out, count);
      } else {
        fromArray(left, rightArray, elements(right), out, count);
      }
    } else if (rightArray == null) {
      intoArray(left, right, outArray, elements(out), count);
    } else if (right == out) {
      betweenArrays(left, rightArray, outArray, elements(out), count);
    } else {
      // A loop over two arrays is vectorised only if they share their index.
      System.arraycopy(rightArray, elements(right), outArray, elements(out), count);
      betweenArrays(left, outArray, outArray, elements(out), count);
    }
  }

  private int elements(long bytes) {
    return (int) (bytes >>> sizeBits);
  }

  /** How many of the elements a vector loop should take, in groups of four. */
  static int bulk(int count) {
    return count < BULK_FROM ? 0 : count & -4;
  }

  abstract void single(long left, long right, long out);

  abstract void inMemory(long left, long right, long out, int count);

  abstract void fromArray(long left, Object rightArray, int right, long out, int count);

  abstract void intoArray(long left, long right, Object outArray, int out, int count);

  abstract void betweenArrays(long left, Object rightArray, Object outArray, int at, int count);
}
