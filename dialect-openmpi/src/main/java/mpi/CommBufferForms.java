package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * The signatures that a {@link Comm}'s non-blocking calls have in Open MPI, which takes only NIO
 * buffers there. Each passes its arguments to the form that takes any memory.
 */
public abstract class CommBufferForms extends CommNeighbors {
  CommBufferForms() {}

  /** {@code MPI_Isend}. */
  public final Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return iSend((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Ibsend}. */
  public final Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return ibSend((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Issend}. */
  public final Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return isSend((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Irsend}. */
  public final Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return irSend((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Irecv}. */
  public final Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    return iRecv((Object) buf, count, type, source, tag);
  }

  /** {@code MPI_Send_init}. */
  public final Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sendInit((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Bsend_init}. */
  public final Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return bSendInit((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Ssend_init}. */
  public final Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sSendInit((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Rsend_init}. */
  public final Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return rSendInit((Object) buf, count, type, dest, tag);
  }

  /** {@code MPI_Recv_init}. */
  public final Prequest recvInit(
      @Nullable Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
    return recvInit((Object) buf, count, type, source, tag);
  }

  /** {@code MPI_Ibcast}. */
  public final Request iBcast(@Nullable Buffer buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    return iBcast((Object) buf, count, type, root);
  }

  /** {@code MPI_Igather}. */
  public final Request iGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return iGather(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /** In place at the root; the buffer of the others is sent ({@code MPI_Igather}). */
  public final Request iGather(@Nullable Buffer buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    return iGather((Object) buf, count, type, root);
  }

  /** {@code MPI_Igatherv}. */
  public final Request iGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return iGatherv(
        (Object) sendbuf,
        sendcount,
        sendtype,
        (Object) recvbuf,
        recvcounts,
        recvdispls,
        recvtype,
        root);
  }

  /** In place, for the root ({@code MPI_Igatherv}). */
  public final Request iGatherv(
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return iGatherv((Object) recvbuf, recvcounts, recvdispls, recvtype, root);
  }

  /** For the ranks other than the root ({@code MPI_Igatherv}). */
  public final Request iGatherv(
      @Nullable Buffer sendbuf, int sendcount, @Nullable Datatype sendtype, int root)
      throws MPIException {
    return iGatherv((Object) sendbuf, sendcount, sendtype, root);
  }

  /** {@code MPI_Iscatter}. */
  public final Request iScatter(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return iScatter(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype, root);
  }

  /** In place at the root; the buffer of the others receives ({@code MPI_Iscatter}). */
  public final Request iScatter(@Nullable Buffer buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    return iScatter((Object) buf, count, type, root);
  }

  /** {@code MPI_Iscatterv}. */
  public final Request iScatterv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return iScatterv(
        (Object) sendbuf,
        sendcounts,
        senddispls,
        sendtype,
        (Object) recvbuf,
        recvcount,
        recvtype,
        root);
  }

  /** In place, for the root ({@code MPI_Iscatterv}). */
  public final Request iScatterv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      int root)
      throws MPIException {
    return iScatterv((Object) sendbuf, sendcounts, senddispls, sendtype, root);
  }

  /** For the ranks other than the root ({@code MPI_Iscatterv}). */
  public final Request iScatterv(
      @Nullable Buffer recvbuf, int recvcount, @Nullable Datatype recvtype, int root)
      throws MPIException {
    return iScatterv((Object) recvbuf, recvcount, recvtype, root);
  }

  /** {@code MPI_Iallgather}. */
  public final Request iAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iAllGather((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /** In place ({@code MPI_Iallgather}). */
  public final Request iAllGather(@Nullable Buffer buf, int count, @Nullable Datatype type)
      throws MPIException {
    return iAllGather((Object) buf, count, type);
  }

  /** {@code MPI_Iallgatherv}. */
  public final Request iAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iAllGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcounts, recvdispls, recvtype);
  }

  /** In place ({@code MPI_Iallgatherv}). */
  public final Request iAllGatherv(
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iAllGatherv((Object) recvbuf, recvcounts, recvdispls, recvtype);
  }

  /** {@code MPI_Ialltoall}. */
  public final Request iAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iAllToAll((Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /** {@code MPI_Ialltoallv}. */
  public final Request iAllToAllv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iAllToAllv(
        (Object) sendbuf,
        sendcounts,
        senddispls,
        sendtype,
        (Object) recvbuf,
        recvcounts,
        recvdispls,
        recvtype);
  }

  /** Displacements count bytes ({@code MPI_Ialltoallw}). */
  public final Request iAllToAllw(
      @Nullable Buffer sendbuf,
      int[] sendcounts,
      int[] senddispls,
      @Nullable Datatype[] sendtypes,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      int[] recvdispls,
      @Nullable Datatype[] recvtypes)
      throws MPIException {
    return iAllToAllw(
        (Object) sendbuf,
        sendcounts,
        senddispls,
        sendtypes,
        (Object) recvbuf,
        recvcounts,
        recvdispls,
        recvtypes);
  }

  /** {@code MPI_Ireduce}. */
  public final Request iReduce(
      @Nullable Buffer sendbuf,
      @Nullable Buffer recvbuf,
      int count,
      @Nullable Datatype type,
      Op op,
      int root)
      throws MPIException {
    return iReduce((Object) sendbuf, (Object) recvbuf, count, type, op, root);
  }

  /** In place at the root; the buffer of the others is sent ({@code MPI_Ireduce}). */
  public final Request iReduce(
      @Nullable Buffer buf, int count, @Nullable Datatype type, Op op, int root)
      throws MPIException {
    return iReduce((Object) buf, count, type, op, root);
  }

  /** {@code MPI_Iallreduce}. */
  public final Request iAllReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return iAllReduce((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /** In place ({@code MPI_Iallreduce}). */
  public final Request iAllReduce(@Nullable Buffer buf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return iAllReduce((Object) buf, count, type, op);
  }

  /** {@code MPI_Ireduce_scatter}. */
  public final Request iReduceScatter(
      @Nullable Buffer sendbuf,
      @Nullable Buffer recvbuf,
      int[] recvcounts,
      @Nullable Datatype type,
      Op op)
      throws MPIException {
    return iReduceScatter((Object) sendbuf, (Object) recvbuf, recvcounts, type, op);
  }

  /** In place ({@code MPI_Ireduce_scatter}). */
  public final Request iReduceScatter(
      @Nullable Buffer buf, int[] recvcounts, @Nullable Datatype type, Op op) throws MPIException {
    return iReduceScatter((Object) buf, recvcounts, type, op);
  }

  /** {@code MPI_Ireduce_scatter_block}. */
  public final Request iReduceScatterBlock(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, @Nullable Datatype type, Op op)
      throws MPIException {
    return iReduceScatterBlock((Object) sendbuf, (Object) recvbuf, count, type, op);
  }

  /** In place ({@code MPI_Ireduce_scatter_block}). */
  public final Request iReduceScatterBlock(
      @Nullable Buffer buf, int count, @Nullable Datatype type, Op op) throws MPIException {
    return iReduceScatterBlock((Object) buf, count, type, op);
  }

  /** {@code MPI_Ineighbor_allgather}. */
  public final Request iNeighborAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iNeighborAllGather(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /** {@code MPI_Ineighbor_allgatherv}. */
  public final Request iNeighborAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iNeighborAllGatherv(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcounts, recvdispls, recvtype);
  }

  /** {@code MPI_Ineighbor_alltoall}. */
  public final Request iNeighborAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iNeighborAllToAll(
        (Object) sendbuf, sendcount, sendtype, (Object) recvbuf, recvcount, recvtype);
  }

  /** {@code MPI_Ineighbor_alltoallv}. */
  public final Request iNeighborAllToAllv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype)
      throws MPIException {
    return iNeighborAllToAllv(
        (Object) sendbuf,
        sendcounts,
        senddispls,
        sendtype,
        (Object) recvbuf,
        recvcounts,
        recvdispls,
        recvtype);
  }
}
