package mpi;

import static mpi.Buffers.blocks;
import static mpi.Buffers.data;

import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.gamelan.topology.Topology;
import org.jspecify.annotations.Nullable;

/** A {@link Comm}'s collectives among the neighbours of a topology. */
public abstract class CommNeighbors extends CommReductions {
  CommNeighbors() {}

  /** {@code MPI_Neighbor_allgather}. */
  public final void neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    run(
        c ->
            neighborAllGather(
                topology(c), c, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** {@code MPI_Ineighbor_allgather}. */
  public final Request iNeighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return start(
        c ->
            neighborAllGather(
                topology(c),
                c.nonblocking(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype));
  }

  private static <R> R neighborAllGather(
      Topology c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype) {
    return c.neighbors(calls)
        .allgather(
            data(sendbuf, sendcount, sendtype), data(recvbuf, recvcount * sources(c), recvtype));
  }

  /** {@code MPI_Neighbor_allgatherv}. */
  public final void neighborAllGatherv(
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
            neighborAllGatherv(
                topology(c),
                c,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtype));
  }

  /** {@code MPI_Ineighbor_allgatherv}. */
  public final Request iNeighborAllGatherv(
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
            neighborAllGatherv(
                topology(c),
                c.nonblocking(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtype));
  }

  private static <R> R neighborAllGatherv(
      Topology c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype) {
    return c.neighbors(calls)
        .allgatherv(
            data(sendbuf, sendcount, sendtype),
            blocks(recvbuf, recvcounts, recvdispls, recvtype, sources(c)));
  }

  /** {@code MPI_Neighbor_alltoall}. */
  public final void neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    run(
        c ->
            neighborAllToAll(
                topology(c), c, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  /** {@code MPI_Ineighbor_alltoall}. */
  public final Request iNeighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype)
      throws MPIException {
    return start(
        c ->
            neighborAllToAll(
                topology(c),
                c.nonblocking(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype));
  }

  private static <R> R neighborAllToAll(
      Topology c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype) {
    return c.neighbors(calls)
        .alltoall(
            data(sendbuf, sendcount * destinations(c), sendtype),
            data(recvbuf, recvcount * sources(c), recvtype));
  }

  /** {@code MPI_Neighbor_alltoallv}. */
  public final void neighborAllToAllv(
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
            neighborAllToAllv(
                topology(c),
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

  /** {@code MPI_Ineighbor_alltoallv}. */
  public final Request iNeighborAllToAllv(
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
            neighborAllToAllv(
                topology(c),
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

  private static <R> R neighborAllToAllv(
      Topology c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype) {
    return c.neighbors(calls)
        .alltoallv(
            blocks(sendbuf, sendcounts, senddispls, sendtype, destinations(c)),
            blocks(recvbuf, recvcounts, recvdispls, recvtype, sources(c)));
  }

  private static Topology topology(Communicator c) {
    if (c instanceof Topology topology) {
      return topology;
    }
    throw DialectErrors.wrongTopology("topology", "createCart, createGraph or createDistGraph");
  }

  private static long sources(Topology c) {
    return c.sources().length;
  }

  private static long destinations(Topology c) {
    return c.destinations().length;
  }
}
