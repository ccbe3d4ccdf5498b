package mpi;

import static mpi.Buffers.data;
import static org.gamelan.datatype.Blocks.IN_PLACE;

import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.gamelan.dialect.ParallelArrays;
import org.jspecify.annotations.Nullable;

/** A {@link Comm}'s reductions. */
public abstract class CommReductions extends CommExchanges {
  CommReductions() {}

  /** {@code MPI_Reduce}. */
  public final void reduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      @Nullable Datatype type,
      Op op,
      int root)
      throws MPIException {
    run(c -> reduce(c, c, sendbuf, recvbuf, count, type, op, root));
  }

  /** {@code MPI_Ireduce}. */
  public final Request iReduce(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      @Nullable Datatype type,
      Op op,
      int root)
      throws MPIException {
    return start(c -> reduce(c, c.nonblocking(), sendbuf, recvbuf, count, type, op, root));
  }

  private static <R> R reduce(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      @Nullable Datatype type,
      Op op,
      int root) {
    return calls.reduce(
        hasPart(c, root) ? data(sendbuf, count, type) : null,
        isRoot(c, root) ? data(recvbuf, count, type) : null,
        isRoot(c, root) || hasPart(c, root) ? Op.library(op, type) : org.gamelan.reduction.Op.NO_OP,
        Numbers.root(root));
  }

  /** In place at the root; the buffer of the others is sent ({@code MPI_Reduce}). */
  public final void reduce(
      @Nullable Object buf, int count, @Nullable Datatype type, Op op, int root)
      throws MPIException {
    run(c -> reduce(c, c, buf, count, type, op, root));
  }

  /** In place at the root; the buffer of the others is sent ({@code MPI_Ireduce}). */
  public final Request iReduce(
      @Nullable Object buf, int count, @Nullable Datatype type, Op op, int root)
      throws MPIException {
    return start(c -> reduce(c, c.nonblocking(), buf, count, type, op, root));
  }

  private static <R> R reduce(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object buf,
      int count,
      @Nullable Datatype type,
      Op op,
      int root) {
    return isRoot(c, root)
        ? calls.reduce(IN_PLACE, data(buf, count, type), Op.library(op, type), Numbers.root(root))
        : reduce(c, calls, buf, null, count, type, op, root);
  }

  /** {@code MPI_Allreduce}. */
  public final void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    run(c -> allReduceOf(c, sendbuf, recvbuf, count, type, op));
  }

  /** {@code MPI_Iallreduce}. */
  public final Request iAllReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return start(c -> allReduceOf(c.nonblocking(), sendbuf, recvbuf, count, type, op));
  }

  private static <R> R allReduceOf(
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      @Nullable Datatype type,
      Op op) {
    return calls.allreduce(
        data(sendbuf, count, type), data(recvbuf, count, type), Op.library(op, type));
  }

  /** In place ({@code MPI_Allreduce}). */
  public final void allReduce(@Nullable Object buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    run(c -> allReduceOf(c, buf, count, type, op));
  }

  /** In place ({@code MPI_Iallreduce}). */
  public final Request iAllReduce(@Nullable Object buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return start(c -> allReduceOf(c.nonblocking(), buf, count, type, op));
  }

  private static <R> R allReduceOf(
      CollectiveCalls<R> calls, @Nullable Object buf, int count, @Nullable Datatype type, Op op) {
    return calls.allreduce(IN_PLACE, data(buf, count, type), Op.library(op, type));
  }

  /** {@code MPI_Reduce_scatter}. */
  public final void reduceScatter(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int[] recvcounts,
      @Nullable Datatype type,
      Op op)
      throws MPIException {
    run(c -> reduceScatter(c, c, sendbuf, recvbuf, recvcounts, type, op));
  }

  /** {@code MPI_Ireduce_scatter}. */
  public final Request iReduceScatter(
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int[] recvcounts,
      @Nullable Datatype type,
      Op op)
      throws MPIException {
    return start(c -> reduceScatter(c, c.nonblocking(), sendbuf, recvbuf, recvcounts, type, op));
  }

  private static <R> R reduceScatter(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int[] recvcounts,
      @Nullable Datatype type,
      Op op) {
    int[] counts = ParallelArrays.sharesOf(recvcounts, c);
    return calls.reduceScatter(
        data(sendbuf, sum(counts), type),
        data(recvbuf, counts[c.rank()], type),
        counts,
        Op.library(op, type));
  }

  /** In place ({@code MPI_Reduce_scatter}). */
  public final void reduceScatter(
      @Nullable Object buf, int[] recvcounts, @Nullable Datatype type, Op op) throws MPIException {
    run(c -> reduceScatter(c, c, buf, recvcounts, type, op));
  }

  /** In place ({@code MPI_Ireduce_scatter}). */
  public final Request iReduceScatter(
      @Nullable Object buf, int[] recvcounts, @Nullable Datatype type, Op op) throws MPIException {
    return start(c -> reduceScatter(c, c.nonblocking(), buf, recvcounts, type, op));
  }

  private static <R> R reduceScatter(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object buf,
      int[] recvcounts,
      @Nullable Datatype type,
      Op op) {
    int[] counts = ParallelArrays.sharesOf(recvcounts, c);
    return calls.reduceScatter(
        IN_PLACE, data(buf, sum(counts), type), counts, Op.library(op, type));
  }

  /** {@code MPI_Reduce_scatter_block}. */
  public final void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    run(c -> reduceScatterBlock(c, c, sendbuf, recvbuf, count, type, op));
  }

  /** {@code MPI_Ireduce_scatter_block}. */
  public final Request iReduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return start(c -> reduceScatterBlock(c, c.nonblocking(), sendbuf, recvbuf, count, type, op));
  }

  private static <R> R reduceScatterBlock(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      @Nullable Datatype type,
      Op op) {
    return calls.reduceScatterBlock(
        data(sendbuf, (long) count * c.size(), type),
        data(recvbuf, count, type),
        Op.library(op, type));
  }

  /** In place ({@code MPI_Reduce_scatter_block}). */
  public final void reduceScatterBlock(
      @Nullable Object buf, int count, @Nullable Datatype type, Op op) throws MPIException {
    run(c -> reduceScatterBlock(c, c, buf, count, type, op));
  }

  /** In place ({@code MPI_Ireduce_scatter_block}). */
  public final Request iReduceScatterBlock(
      @Nullable Object buf, int count, @Nullable Datatype type, Op op) throws MPIException {
    return start(c -> reduceScatterBlock(c, c.nonblocking(), buf, count, type, op));
  }

  private static <R> R reduceScatterBlock(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object buf,
      int count,
      @Nullable Datatype type,
      Op op) {
    return calls.reduceScatterBlock(
        IN_PLACE, data(buf, (long) count * c.size(), type), Op.library(op, type));
  }

  /** {@code MPI_Reduce_local}. */
  public static void reduceLocal(
      @Nullable Object inbuf, @Nullable Object inoutbuf, int count, Datatype type, Op op)
      throws MPIException {
    Errors.run(
        () ->
            Op.library(op, type)
                .reduceLocal(data(inbuf, count, type), data(inoutbuf, count, type)));
  }

  /** A negative count is the library's to refuse. */
  private static long sum(int[] counts) {
    long sum = 0;
    for (int count : counts) {
      sum += Math.max(0, count);
    }
    return sum;
  }
}
