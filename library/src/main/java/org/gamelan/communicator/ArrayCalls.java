package org.gamelan.communicator;

import java.util.Optional;
import org.gamelan.values.ArrayCollectives;
import org.jspecify.annotations.Nullable;

/**
 * The short forms of the collectives that move data: they return their result. An array is of
 * primitives, of rows, or of any objects that {@link ObjectCalls} can send. The ranks' arrays may
 * differ in length, which costs one more short collective than giving the counts does.
 */
public interface ArrayCalls extends CollectiveCalls<Void>, MemberCalls {
  /** The root's value ({@code MPI_Bcast}). */
  default int broadcast(int value, int root) {
    return broadcastOne(new int[] {value}, root)[0];
  }

  /** The root's value ({@code MPI_Bcast}). */
  default long broadcast(long value, int root) {
    return broadcastOne(new long[] {value}, root)[0];
  }

  /** The root's value ({@code MPI_Bcast}). */
  default float broadcast(float value, int root) {
    return broadcastOne(new float[] {value}, root)[0];
  }

  /** The root's value ({@code MPI_Bcast}). */
  default double broadcast(double value, int root) {
    return broadcastOne(new double[] {value}, root)[0];
  }

  /** The root's value ({@code MPI_Bcast}). */
  default boolean broadcast(boolean value, int root) {
    return broadcastOne(new boolean[] {value}, root)[0];
  }

  /** Every rank's value, at the root alone ({@code MPI_Gather}). */
  default Optional<int[]> gather(int value, int root) {
    return gatherOne(new int[] {value}, new int[members().peers()], root);
  }

  /** Every rank's value, at the root alone ({@code MPI_Gather}). */
  default Optional<long[]> gather(long value, int root) {
    return gatherOne(new long[] {value}, new long[members().peers()], root);
  }

  /** Every rank's value, at the root alone ({@code MPI_Gather}). */
  default Optional<float[]> gather(float value, int root) {
    return gatherOne(new float[] {value}, new float[members().peers()], root);
  }

  /** Every rank's value, at the root alone ({@code MPI_Gather}). */
  default Optional<double[]> gather(double value, int root) {
    return gatherOne(new double[] {value}, new double[members().peers()], root);
  }

  /** Every rank's value, at the root alone ({@code MPI_Gather}). */
  default Optional<boolean[]> gather(boolean value, int root) {
    return gatherOne(new boolean[] {value}, new boolean[members().peers()], root);
  }

  /** Every rank's value ({@code MPI_Allgather}). */
  default int[] allgather(int value) {
    return allgatherOne(new int[] {value}, new int[members().peers()]);
  }

  /** Every rank's value ({@code MPI_Allgather}). */
  default long[] allgather(long value) {
    return allgatherOne(new long[] {value}, new long[members().peers()]);
  }

  /** Every rank's value ({@code MPI_Allgather}). */
  default float[] allgather(float value) {
    return allgatherOne(new float[] {value}, new float[members().peers()]);
  }

  /** Every rank's value ({@code MPI_Allgather}). */
  default double[] allgather(double value) {
    return allgatherOne(new double[] {value}, new double[members().peers()]);
  }

  /** Every rank's value ({@code MPI_Allgather}). */
  default boolean[] allgather(boolean value) {
    return allgatherOne(new boolean[] {value}, new boolean[members().peers()]);
  }

  /** The ranks' arrays joined in rank order, at the root alone ({@code MPI_Gatherv}). */
  default <A> Optional<A> gather(A array, int root) {
    return members().call("gather", all -> ArrayCollectives.gather(all, array, root));
  }

  /** The ranks' arrays joined in rank order ({@code MPI_Allgatherv}). */
  default <A> A allgather(A array) {
    return members().call("allgather", all -> ArrayCollectives.allgather(all, array));
  }

  /**
   * This rank's part of the root's array; the others' arrays are ignored. If the parts cannot be
   * equal, the first ranks get one element more ({@code MPI_Scatterv}).
   */
  default <A> A scatter(@Nullable A array, int root) {
    return members().call("scatter", all -> ArrayCollectives.scatter(all, array, root));
  }

  /**
   * Sends each rank its element, such as a row of any length, and returns what each sent here
   * ({@code MPI_Alltoallv}).
   */
  default <A> A[] alltoall(A[] parts) {
    return members().call("alltoall", all -> ArrayCollectives.alltoall(all, parts));
  }

  private <A> Optional<A> gatherOne(A own, A all, int root) {
    gather(own, all, root);
    return members().isRoot(root) ? Optional.of(all) : Optional.empty();
  }

  private <A> A allgatherOne(A own, A all) {
    allgather(own, all);
    return all;
  }

  private <A> A broadcastOne(A cell, int root) {
    broadcast(cell, root);
    return cell;
  }
}
