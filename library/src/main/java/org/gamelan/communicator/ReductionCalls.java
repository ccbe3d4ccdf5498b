package org.gamelan.communicator;

import java.lang.reflect.Array;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.gamelan.reduction.Op;

/**
 * The short forms of the reductions: each rank gives one value, and the result is returned. A
 * record is one of primitives, and its operation comes from {@link Op#of(Class,
 * java.util.function.BinaryOperator, boolean)}.
 *
 * {@snippet :
 * double error = world.allreduce(localError, Op.MAX);
 * long firstIndex = world.exclusiveScan(count, Op.SUM);
 * world.reduce(hits, Op.SUM, 0).ifPresent(IO::println);
 * }
 */
public interface ReductionCalls extends CollectiveCalls<Void>, MemberCalls {
  /** All ranks' values combined ({@code MPI_Allreduce}). */
  default int allreduce(int value, Op op) {
    return allreduced(new int[] {value}, new int[1], op)[0];
  }

  /** All ranks' values combined ({@code MPI_Allreduce}). */
  default long allreduce(long value, Op op) {
    return allreduced(new long[] {value}, new long[1], op)[0];
  }

  /** All ranks' values combined ({@code MPI_Allreduce}). */
  default float allreduce(float value, Op op) {
    return allreduced(new float[] {value}, new float[1], op)[0];
  }

  /** All ranks' values combined ({@code MPI_Allreduce}). */
  default double allreduce(double value, Op op) {
    return allreduced(new double[] {value}, new double[1], op)[0];
  }

  /** All ranks' values combined ({@code MPI_Allreduce}). */
  default boolean allreduce(boolean value, Op op) {
    return allreduced(new boolean[] {value}, new boolean[1], op)[0];
  }

  /** All ranks' values combined ({@code MPI_Allreduce}). */
  default <R extends Record> R allreduce(R value, Op op) {
    return allreduced(value, roomFor(value), op)[0];
  }

  /** A new array of all ranks' arrays combined, element by element ({@code MPI_Allreduce}). */
  default int[] allreduce(int[] values, Op op) {
    return allreduced(values, new int[values.length], op);
  }

  /** A new array of all ranks' arrays combined, element by element ({@code MPI_Allreduce}). */
  default long[] allreduce(long[] values, Op op) {
    return allreduced(values, new long[values.length], op);
  }

  /** A new array of all ranks' arrays combined, element by element ({@code MPI_Allreduce}). */
  default float[] allreduce(float[] values, Op op) {
    return allreduced(values, new float[values.length], op);
  }

  /** A new array of all ranks' arrays combined, element by element ({@code MPI_Allreduce}). */
  default double[] allreduce(double[] values, Op op) {
    return allreduced(values, new double[values.length], op);
  }

  /** All ranks' values combined, at the root alone ({@code MPI_Reduce}). */
  default OptionalInt reduce(int value, Op op, int root) {
    var result = new int[1];
    return reduced(new int[] {value}, result, op, root)
        ? OptionalInt.of(result[0])
        : OptionalInt.empty();
  }

  /** All ranks' values combined, at the root alone ({@code MPI_Reduce}). */
  default OptionalLong reduce(long value, Op op, int root) {
    var result = new long[1];
    return reduced(new long[] {value}, result, op, root)
        ? OptionalLong.of(result[0])
        : OptionalLong.empty();
  }

  /** All ranks' values combined, at the root alone ({@code MPI_Reduce}). */
  default Optional<Float> reduce(float value, Op op, int root) {
    var result = new float[1];
    return reduced(new float[] {value}, result, op, root)
        ? Optional.of(result[0])
        : Optional.empty();
  }

  /** All ranks' values combined, at the root alone ({@code MPI_Reduce}). */
  default OptionalDouble reduce(double value, Op op, int root) {
    var result = new double[1];
    return reduced(new double[] {value}, result, op, root)
        ? OptionalDouble.of(result[0])
        : OptionalDouble.empty();
  }

  /** All ranks' values combined, at the root alone ({@code MPI_Reduce}). */
  default Optional<Boolean> reduce(boolean value, Op op, int root) {
    var result = new boolean[1];
    return reduced(new boolean[] {value}, result, op, root)
        ? Optional.of(result[0])
        : Optional.empty();
  }

  /** All ranks' values combined, at the root alone ({@code MPI_Reduce}). */
  default <R extends Record> Optional<R> reduce(R value, Op op, int root) {
    R[] result = roomFor(value);
    return reduced(value, result, op, root) ? Optional.of(result[0]) : Optional.empty();
  }

  /** A new array of all ranks' arrays combined, at the root alone ({@code MPI_Reduce}). */
  default Optional<int[]> reduce(int[] values, Op op, int root) {
    var result = new int[members().isRoot(root) ? values.length : 0];
    return reduced(values, result, op, root) ? Optional.of(result) : Optional.empty();
  }

  /** A new array of all ranks' arrays combined, at the root alone ({@code MPI_Reduce}). */
  default Optional<long[]> reduce(long[] values, Op op, int root) {
    var result = new long[members().isRoot(root) ? values.length : 0];
    return reduced(values, result, op, root) ? Optional.of(result) : Optional.empty();
  }

  /** A new array of all ranks' arrays combined, at the root alone ({@code MPI_Reduce}). */
  default Optional<float[]> reduce(float[] values, Op op, int root) {
    var result = new float[members().isRoot(root) ? values.length : 0];
    return reduced(values, result, op, root) ? Optional.of(result) : Optional.empty();
  }

  /** A new array of all ranks' arrays combined, at the root alone ({@code MPI_Reduce}). */
  default Optional<double[]> reduce(double[] values, Op op, int root) {
    var result = new double[members().isRoot(root) ? values.length : 0];
    return reduced(values, result, op, root) ? Optional.of(result) : Optional.empty();
  }

  /** The values of the ranks up to this one, combined ({@code MPI_Scan}). */
  default int scan(int value, Op op) {
    return scanned(new int[] {value}, new int[1], op)[0];
  }

  /** The values of the ranks up to this one, combined ({@code MPI_Scan}). */
  default long scan(long value, Op op) {
    return scanned(new long[] {value}, new long[1], op)[0];
  }

  /** The values of the ranks up to this one, combined ({@code MPI_Scan}). */
  default float scan(float value, Op op) {
    return scanned(new float[] {value}, new float[1], op)[0];
  }

  /** The values of the ranks up to this one, combined ({@code MPI_Scan}). */
  default double scan(double value, Op op) {
    return scanned(new double[] {value}, new double[1], op)[0];
  }

  /** The values of the ranks up to this one, combined ({@code MPI_Scan}). */
  default boolean scan(boolean value, Op op) {
    return scanned(new boolean[] {value}, new boolean[1], op)[0];
  }

  /** The values of the ranks up to this one, combined ({@code MPI_Scan}). */
  default <R extends Record> R scan(R value, Op op) {
    return scanned(value, roomFor(value), op)[0];
  }

  /** The values of the ranks before this one, combined; 0 on rank 0 ({@code MPI_Exscan}). */
  default int exclusiveScan(int value, Op op) {
    return scannedBefore(new int[] {value}, new int[1], op)[0];
  }

  /** The values of the ranks before this one, combined; 0 on rank 0 ({@code MPI_Exscan}). */
  default long exclusiveScan(long value, Op op) {
    return scannedBefore(new long[] {value}, new long[1], op)[0];
  }

  /** The values of the ranks before this one, combined; 0 on rank 0 ({@code MPI_Exscan}). */
  default float exclusiveScan(float value, Op op) {
    return scannedBefore(new float[] {value}, new float[1], op)[0];
  }

  /** The values of the ranks before this one, combined; 0 on rank 0 ({@code MPI_Exscan}). */
  default double exclusiveScan(double value, Op op) {
    return scannedBefore(new double[] {value}, new double[1], op)[0];
  }

  /** The values of the ranks before this one, combined; false on rank 0 ({@code MPI_Exscan}). */
  default boolean exclusiveScan(boolean value, Op op) {
    return scannedBefore(new boolean[] {value}, new boolean[1], op)[0];
  }

  /** The values of the ranks before this one, combined; nothing on rank 0 ({@code MPI_Exscan}). */
  default <R extends Record> Optional<R> exclusiveScan(R value, Op op) {
    return Optional.ofNullable(scannedBefore(value, roomFor(value), op)[0]);
  }

  private <A> A allreduced(Object own, A result, Op op) {
    allreduce(own, result, op);
    return result;
  }

  /** Returns whether the result is here. */
  private boolean reduced(Object own, Object result, Op op, int root) {
    reduce(own, result, op, root);
    return members().isRoot(root);
  }

  private <A> A scanned(Object own, A result, Op op) {
    scan(own, result, op);
    return result;
  }

  private <A> A scannedBefore(Object own, A result, Op op) {
    exclusiveScan(own, result, op);
    return result;
  }

  @SuppressWarnings("unchecked") // A record class is final.
  private static <R extends Record> R[] roomFor(R value) {
    return (R[]) Array.newInstance(value.getClass(), 1);
  }
}
