package mpi;

import static mpi.Buffers.blocks;
import static mpi.Buffers.data;
import static org.gamelan.datatype.Blocks.IN_PLACE;

import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Comm}'s barrier, broadcast, gathers and scatters. Arguments that do not count at a rank
 * are neither checked nor touched there.
 */
public abstract class CommRooted extends CommMessages {
  CommRooted() {}

  /** {@code MPI_Barrier}. */
  public final void barrier() throws MPIException {
    run(c -> c.barrier());
  }

  /** {@code MPI_Ibarrier}. */
  public final Request iBarrier() throws MPIException {
    return start(c -> c.nonblocking().barrier());
  }

  /** {@code MPI_Bcast}. */
  public final void bcast(@Nullable Object buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    run(c -> bcast(c, c, buf, count, type, root));
  }

  /** {@code MPI_Ibcast}. */
  public final Request iBcast(@Nullable Object buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    return start(c -> bcast(c, c.nonblocking(), buf, count, type, root));
  }

  private static <R> R bcast(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object buf,
      int count,
      @Nullable Datatype type,
      int root) {
    return calls.broadcast(
        isRoot(c, root) || hasPart(c, root) ? data(buf, count, type) : null, Numbers.root(root));
  }

  /** {@code MPI_Gather}. */
  public final void gather(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    run(c -> gather(c, c, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** {@code MPI_Igather}. */
  public final Request iGather(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        c ->
            gather(
                c,
                c.nonblocking(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  private static <R> R gather(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root) {
    return calls.gather(
        hasPart(c, root) ? data(sendbuf, sendcount, sendtype) : null,
        isRoot(c, root) ? data(recvbuf, recvcount * peers(c), recvtype) : null,
        Numbers.root(root));
  }

  /** In place at the root; the buffer of the others is sent ({@code MPI_Gather}). */
  public final void gather(@Nullable Object buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    run(c -> gather(c, c, buf, count, type, root));
  }

  /** In place at the root; the buffer of the others is sent ({@code MPI_Igather}). */
  public final Request iGather(@Nullable Object buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    return start(c -> gather(c, c.nonblocking(), buf, count, type, root));
  }

  private static <R> R gather(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object buf,
      int count,
      @Nullable Datatype type,
      int root) {
    return isRoot(c, root)
        ? calls.gather(IN_PLACE, data(buf, count * peers(c), type), Numbers.root(root))
        : gather(c, calls, buf, count, type, null, 0, null, root);
  }

  /** {@code MPI_Gatherv}. */
  public final void gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    run(
        c ->
            gatherv(
                c,
                c,
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtype,
                root));
  }

  /** {@code MPI_Igatherv}. */
  public final Request iGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        c ->
            gatherv(
                c,
                c.nonblocking(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcounts,
                recvdispls,
                recvtype,
                root));
  }

  private static <R> R gatherv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root) {
    return calls.gatherv(
        hasPart(c, root) ? data(sendbuf, sendcount, sendtype) : null,
        isRoot(c, root) ? blocks(recvbuf, recvcounts, recvdispls, recvtype, peers(c)) : null,
        Numbers.root(root));
  }

  /** In place, for the root ({@code MPI_Gatherv}). */
  public final void gatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    run(c -> gatherv(c, c, recvbuf, recvcounts, recvdispls, recvtype, root));
  }

  /** In place, for the root ({@code MPI_Igatherv}). */
  public final Request iGatherv(
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return start(c -> gatherv(c, c.nonblocking(), recvbuf, recvcounts, recvdispls, recvtype, root));
  }

  private static <R> R gatherv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object recvbuf,
      int @Nullable [] recvcounts,
      int @Nullable [] recvdispls,
      @Nullable Datatype recvtype,
      int root) {
    return calls.gatherv(
        IN_PLACE, blocks(recvbuf, recvcounts, recvdispls, recvtype, peers(c)), Numbers.root(root));
  }

  /** For the ranks other than the root ({@code MPI_Gatherv}). */
  public final void gatherv(
      @Nullable Object sendbuf, int sendcount, @Nullable Datatype sendtype, int root)
      throws MPIException {
    run(c -> gatherv(c, c, sendbuf, sendcount, sendtype, root));
  }

  /** For the ranks other than the root ({@code MPI_Igatherv}). */
  public final Request iGatherv(
      @Nullable Object sendbuf, int sendcount, @Nullable Datatype sendtype, int root)
      throws MPIException {
    return start(c -> gatherv(c, c.nonblocking(), sendbuf, sendcount, sendtype, root));
  }

  private static <R> R gatherv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      int root) {
    return gatherv(c, calls, sendbuf, sendcount, sendtype, null, null, null, null, root);
  }

  /** {@code MPI_Scatter}. */
  public final void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    run(c -> scatter(c, c, sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  /** {@code MPI_Iscatter}. */
  public final Request iScatter(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        c ->
            scatter(
                c,
                c.nonblocking(),
                sendbuf,
                sendcount,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  private static <R> R scatter(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root) {
    return calls.scatter(
        isRoot(c, root) ? data(sendbuf, sendcount * peers(c), sendtype) : null,
        hasPart(c, root) ? data(recvbuf, recvcount, recvtype) : null,
        Numbers.root(root));
  }

  /** In place at the root; the buffer of the others receives ({@code MPI_Scatter}). */
  public final void scatter(@Nullable Object buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    run(c -> scatter(c, c, buf, count, type, root));
  }

  /** In place at the root; the buffer of the others receives ({@code MPI_Iscatter}). */
  public final Request iScatter(@Nullable Object buf, int count, @Nullable Datatype type, int root)
      throws MPIException {
    return start(c -> scatter(c, c.nonblocking(), buf, count, type, root));
  }

  private static <R> R scatter(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object buf,
      int count,
      @Nullable Datatype type,
      int root) {
    return isRoot(c, root)
        ? calls.scatter(data(buf, count * peers(c), type), IN_PLACE, Numbers.root(root))
        : scatter(c, calls, null, 0, null, buf, count, type, root);
  }

  /** {@code MPI_Scatterv}. */
  public final void scatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    run(
        c ->
            scatterv(
                c,
                c,
                sendbuf,
                sendcounts,
                senddispls,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  /** {@code MPI_Iscatterv}. */
  public final Request iScatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        c ->
            scatterv(
                c,
                c.nonblocking(),
                sendbuf,
                sendcounts,
                senddispls,
                sendtype,
                recvbuf,
                recvcount,
                recvtype,
                root));
  }

  private static <R> R scatterv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root) {
    return calls.scatterv(
        isRoot(c, root) ? blocks(sendbuf, sendcounts, senddispls, sendtype, peers(c)) : null,
        hasPart(c, root) ? data(recvbuf, recvcount, recvtype) : null,
        Numbers.root(root));
  }

  /** In place, for the root ({@code MPI_Scatterv}). */
  public final void scatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      int root)
      throws MPIException {
    run(c -> scatterv(c, c, sendbuf, sendcounts, senddispls, sendtype, root));
  }

  /** In place, for the root ({@code MPI_Iscatterv}). */
  public final Request iScatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      int root)
      throws MPIException {
    return start(
        c -> scatterv(c, c.nonblocking(), sendbuf, sendcounts, senddispls, sendtype, root));
  }

  private static <R> R scatterv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object sendbuf,
      int @Nullable [] sendcounts,
      int @Nullable [] senddispls,
      @Nullable Datatype sendtype,
      int root) {
    return calls.scatterv(
        blocks(sendbuf, sendcounts, senddispls, sendtype, peers(c)), IN_PLACE, Numbers.root(root));
  }

  /** For the ranks other than the root ({@code MPI_Scatterv}). */
  public final void scatterv(
      @Nullable Object recvbuf, int recvcount, @Nullable Datatype recvtype, int root)
      throws MPIException {
    run(c -> scatterv(c, c, recvbuf, recvcount, recvtype, root));
  }

  /** For the ranks other than the root ({@code MPI_Iscatterv}). */
  public final Request iScatterv(
      @Nullable Object recvbuf, int recvcount, @Nullable Datatype recvtype, int root)
      throws MPIException {
    return start(c -> scatterv(c, c.nonblocking(), recvbuf, recvcount, recvtype, root));
  }

  private static <R> R scatterv(
      Communicator c,
      CollectiveCalls<R> calls,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root) {
    return scatterv(c, calls, null, null, null, null, recvbuf, recvcount, recvtype, root);
  }

  /** How many ranks have a block in a buffer that holds the whole. */
  static long peers(Communicator c) {
    return c instanceof Intercommunicator between ? between.remoteSize() : c.size();
  }

  /** Whether this rank is the one that holds the whole. */
  static boolean isRoot(Communicator c, int root) {
    return root == (c instanceof Intercommunicator ? MPI.ROOT : c.rank());
  }

  /** Whether this rank gives or gets a part. The root's group of an intercommunicator does not. */
  static boolean hasPart(Communicator c, int root) {
    return root >= 0 || !(c instanceof Intercommunicator);
  }
}
