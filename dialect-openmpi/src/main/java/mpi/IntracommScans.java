package mpi;

import static mpi.Buffers.data;
import static org.gamelan.datatype.Blocks.IN_PLACE;

import java.nio.Buffer;
import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.jspecify.annotations.Nullable;

/** An {@link Intracomm}'s prefix reductions. */
public abstract class IntracommScans extends Comm {
  IntracommScans() {}

  /** {@code MPI_Scan}. */
  public final void scan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    run(c -> scanOf(c, sendbuf, recvbuf, count, type, op));
  }

  /** {@code MPI_Iscan}. */
  public final Request iScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return start(c -> scanOf(c.nonblocking(), sendbuf, recvbuf, count, type, op));
  }

  /** {@code MPI_Iscan}. */
  public final Request iScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return iScan((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  private static <R> R scanOf(
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      @Nullable Datatype type,
      Op op) {
    return calls.scan(data(sendbuf, count, type), data(recvbuf, count, type), Op.library(op, type));
  }

  /** In place ({@code MPI_Scan}). */
  public final void scan(@Nullable Object buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    run(c -> scanOf(c, buf, count, type, op));
  }

  /** In place ({@code MPI_Iscan}). */
  public final Request iScan(@Nullable Object buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return start(c -> scanOf(c.nonblocking(), buf, count, type, op));
  }

  /** In place ({@code MPI_Iscan}). */
  public final Request iScan(@Nullable Buffer buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return iScan((Object) buf, count, type, op);
  }

  private static <R> R scanOf(
      CollectiveCalls<R> calls, @Nullable Object buf, int count, @Nullable Datatype type, Op op) {
    return calls.scan(IN_PLACE, data(buf, count, type), Op.library(op, type));
  }

  /** {@code MPI_Exscan}. */
  public final void exScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    run(c -> exScan(c, c, sendbuf, recvbuf, count, type, op));
  }

  /** {@code MPI_Iexscan}. */
  public final Request iExScan(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return start(c -> exScan(c, c.nonblocking(), sendbuf, recvbuf, count, type, op));
  }

  /** {@code MPI_Iexscan}. */
  public final Request iExScan(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  private static <R> R exScan(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      @Nullable Object recvbuf,
      int count,
      @Nullable Datatype type,
      Op op) {
    return calls.exclusiveScan(
        data(sendbuf, count, type),
        c.rank() == 0 ? null : data(recvbuf, count, type),
        Op.library(op, type));
  }

  /** In place ({@code MPI_Exscan}). */
  public final void exScan(@Nullable Object buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    run(c -> exScanOf(c, buf, count, type, op));
  }

  /** In place ({@code MPI_Iexscan}). */
  public final Request iExScan(@Nullable Object buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return start(c -> exScanOf(c.nonblocking(), buf, count, type, op));
  }

  /** In place ({@code MPI_Iexscan}). */
  public final Request iExScan(@Nullable Buffer buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return iExScan((Object) buf, count, type, op);
  }

  private static <R> R exScanOf(
      CollectiveCalls<R> calls, @Nullable Object buf, int count, @Nullable Datatype type, Op op) {
    return calls.exclusiveScan(IN_PLACE, data(buf, count, type), Op.library(op, type));
  }
}
