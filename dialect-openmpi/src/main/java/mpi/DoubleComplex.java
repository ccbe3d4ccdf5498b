package mpi;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;

/** A view of one {@link MPI#DOUBLE_COMPLEX} in memory. An index counts complex numbers. */
public final class DoubleComplex {
  private final DoubleBuffer parts;
  private final int real;

  private DoubleComplex(DoubleBuffer parts, int index) {
    this.parts = parts;
    this.real = Math.multiplyExact(2, index);
  }

  public static DoubleComplex get(DoubleBuffer buffer) {
    return get(buffer, 0);
  }

  public static DoubleComplex get(DoubleBuffer buffer, int index) {
    return new DoubleComplex(buffer, index);
  }

  public static DoubleComplex get(double[] array) {
    return get(array, 0);
  }

  public static DoubleComplex get(double[] array, int index) {
    return get(DoubleBuffer.wrap(array), index);
  }

  public static DoubleComplex get(ByteBuffer buffer) {
    return get(buffer, 0);
  }

  public static DoubleComplex get(ByteBuffer buffer, int index) {
    return get(Buffers.from(buffer, 0).asDoubleBuffer(), index);
  }

  public double getReal() {
    return parts.get(real);
  }

  public double getImag() {
    return parts.get(real + 1);
  }

  public void putReal(double value) {
    parts.put(real, value);
  }

  public void putImag(double value) {
    parts.put(real + 1, value);
  }

  /** The memory from this number on. */
  public DoubleBuffer getBuffer() {
    return MPI.slice(parts.duplicate(), real);
  }
}
