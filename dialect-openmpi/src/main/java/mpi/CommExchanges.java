package mpi;

import static mpi.Buffers.blocks;
import static mpi.Buffers.data;
import static org.gamelan.datatype.Blocks.IN_PLACE;

import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.jspecify.annotations.Nullable;

/** A {@link Comm}'s collectives in which every rank sends to every rank. */
public abstract class CommExchanges extends CommRooted {
  CommExchanges() {}

  /** {@code MPI_Allgather}. */
  public final void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    run(c -> allGather(c, c, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** {@code MPI_Iallgather}. */
  public final Request iAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return start(
        c ->
            allGather(
                c, c.nonblocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  private static <R> R allGather(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype) {
    return calls.allgather(
        data(sendbuf, sendcount, sendtype), data(recvbuf, recvcount * peers(c), recvtype));
  }

  /** In place ({@code MPI_Allgather}). */
  public final void allGather(@Nullable Object buf, int count, @Nullable Datatype type)
      throws MPIException {
    run(c -> allGather(c, c, buf, count, type));
  }

  /** In place ({@code MPI_Iallgather}). */
  public final Request iAllGather(@Nullable Object buf, int count, @Nullable Datatype type)
      throws MPIException {
    return start(c -> allGather(c, c.nonblocking(), buf, count, type));
  }

  private static <R> R allGather(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object buf,
      int count,
      @Nullable Datatype type) {
    return calls.allgather(IN_PLACE, data(buf, count * peers(c), type));
  }

  /** {@code MPI_Allgatherv}. */
  public final void allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    run(
        c ->
            allGatherv(
                c, c, sendbuf, sendcount, sendtype, recvbuf, recvcounts, recvdispls, recvtype));
  }

  /** {@code MPI_Iallgatherv}. */
  public final Request iAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return start(
        c ->
            allGatherv(
                c,
                c.nonblocking(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtype));
  }

  private static <R> R allGatherv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype) {
    return calls.allgatherv(
        data(sendbuf, sendcount, sendtype),
        blocks(recvbuf, recvcounts, recvdispls, recvtype, peers(c)));
  }

  /** In place ({@code MPI_Allgatherv}). */
  public final void allGatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    run(c -> allGatherv(c, c, recvbuf, recvcounts, recvdispls, recvtype));
  }

  /** In place ({@code MPI_Iallgatherv}). */
  public final Request iAllGatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return start(c -> allGatherv(c, c.nonblocking(), recvbuf, recvcounts, recvdispls, recvtype));
  }

  private static <R> R allGatherv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype) {
    return calls.allgatherv(IN_PLACE, blocks(recvbuf, recvcounts, recvdispls, recvtype, peers(c)));
  }

  /** {@code MPI_Alltoall}. */
  public final void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    run(c -> allToAll(c, c, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** {@code MPI_Ialltoall}. */
  public final Request iAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return start(
        c ->
            allToAll(
                c, c.nonblocking(), sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  private static <R> R allToAll(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype) {
    return calls.alltoall(
        data(sendbuf, sendcount * peers(c), sendtype),
        data(recvbuf, recvcount * peers(c), recvtype));
  }

  /** {@code MPI_Alltoallv}. */
  public final void allToAllv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    run(
        c ->
            allToAllv(
                c,
                c,
                sendbuf,
                sendcounts,
                senddispls,
                sendtype,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtype));
  }

  /** {@code MPI_Ialltoallv}. */
  public final Request iAllToAllv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return start(
        c ->
            allToAllv(
                c,
                c.nonblocking(),
                sendbuf,
                sendcounts,
                senddispls,
                sendtype,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtype));
  }

  private static <R> R allToAllv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype) {
    return calls.alltoallv(
        blocks(sendbuf, sendcounts, senddispls, sendtype, peers(c)),
        blocks(recvbuf, recvcounts, recvdispls, recvtype, peers(c)));
  }

  /** Displacements count bytes ({@code MPI_Alltoallw}). */
  public final void allToAllw(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] senddispls,
      @Nullable Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] recvdispls,
      @Nullable Datatype[] recvtypes)
      throws MPIException {
    run(
        c ->
            allToAllw(
                c,
                c,
                sendbuf,
                sendcounts,
                senddispls,
                sendtypes,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtypes));
  }

  /** Displacements count bytes ({@code MPI_Ialltoallw}). */
  public final Request iAllToAllw(
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] senddispls,
      @Nullable Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] recvdispls,
      @Nullable Datatype[] recvtypes)
      throws MPIException {
    return start(
        c ->
            allToAllw(
                c,
                c.nonblocking(),
                sendbuf,
                sendcounts,
                senddispls,
                sendtypes,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtypes));
  }

  private static <R> R allToAllw(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int[] sendcounts,
      int[] senddispls,
      @Nullable Datatype[] sendtypes,
      @Nullable Object recvbuf,
      int[] recvcounts,
      int[] recvdispls,
      @Nullable Datatype[] recvtypes) {
    return calls.alltoallv(
        blocks(sendbuf, sendcounts, senddispls, sendtypes, peers(c)),
        blocks(recvbuf, recvcounts, recvdispls, recvtypes, peers(c)));
  }
}
