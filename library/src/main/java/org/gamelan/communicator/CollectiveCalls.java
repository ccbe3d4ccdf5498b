package org.gamelan.communicator;

import org.gamelan.collective.Collectives;
import org.gamelan.collective.call.Kind;
import org.gamelan.datatype.Blocks;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/**
 * The collectives (MPI 5.0, chapter 6). A {@link Communicator} has them in blocking form, and its
 * {@link Nonblocking} and {@link Persistent} views in the forms of {@code MPI_Ibcast} and {@code
 * MPI_Bcast_init}. Every rank must make the same calls, in the same form and the same order.
 *
 * <p>Buffers are as in {@link MessageCalls}. Counts come from the buffers, whose lengths must fit
 * each other exactly; {@link org.gamelan.datatype.Data#slice} gives part of one. A buffer that does
 * not count at a rank is neither checked nor touched there, and may be null. One array may be both
 * buffers of a call.
 *
 * <p>On an intercommunicator data goes from each group to the other, so "each rank" means each of
 * the remote group. The root gives {@code ROOT} as the root, the rest of its group {@code
 * PROC_NULL}, and the other group the root's rank. There are no scans there, and no {@link
 * #IN_PLACE}.
 *
 * @param <R> what a call returns: nothing, a request or a persistent request
 */
public interface CollectiveCalls<R> {
  /**
   * As the send buffer of a rank that receives: its data is in the receive buffer, in its own block
   * if this is a gather. As the root's receive buffer in a scatter: its block stays where it is.
   */
  Blocks IN_PLACE = Blocks.IN_PLACE;

  /**
   * What carries the calls out.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  Collectives<R> collectives();

  /** Ends at no rank before every rank has called it ({@code MPI_Barrier}). */
  default R barrier() {
    return collectives().perform(Kind.BARRIER, null, null, null, null, 0);
  }

  /** Copies the root's buffer into every other rank's ({@code MPI_Bcast}). */
  default R broadcast(@Nullable Object buffer, int root) {
    return collectives().perform(Kind.BROADCAST, null, buffer, null, null, root);
  }

  /** Collects each rank's data at the root, in rank order ({@code MPI_Gather}). */
  default R gather(@Nullable Object send, @Nullable Object receive, int root) {
    return collectives().perform(Kind.GATHER, send, receive, null, null, root);
  }

  /** A gather with a count and a place for each rank's data ({@code MPI_Gatherv}). */
  default R gatherv(@Nullable Object send, @Nullable Blocks receive, int root) {
    return collectives().perform(Kind.GATHERV, send, receive, null, null, root);
  }

  /** Gives each rank one of the equal blocks of the root's data ({@code MPI_Scatter}). */
  default R scatter(@Nullable Object send, @Nullable Object receive, int root) {
    return collectives().perform(Kind.SCATTER, send, receive, null, null, root);
  }

  /** A scatter with a count and a place for each rank's block ({@code MPI_Scatterv}). */
  default R scatterv(@Nullable Blocks send, @Nullable Object receive, int root) {
    return collectives().perform(Kind.SCATTERV, send, receive, null, null, root);
  }

  /** Collects each rank's data at every rank, in rank order ({@code MPI_Allgather}). */
  default R allgather(@Nullable Object send, @Nullable Object receive) {
    return collectives().perform(Kind.ALLGATHER, send, receive, null, null, 0);
  }

  /** An allgather with a count and a place for each rank's data ({@code MPI_Allgatherv}). */
  default R allgatherv(@Nullable Object send, Blocks receive) {
    return collectives().perform(Kind.ALLGATHERV, send, receive, null, null, 0);
  }

  /** Block j of rank i's data becomes block i of rank j's result ({@code MPI_Alltoall}). */
  default R alltoall(@Nullable Object send, @Nullable Object receive) {
    return collectives().perform(Kind.ALLTOALL, send, receive, null, null, 0);
  }

  /**
   * An alltoall with blocks of any length and type ({@code MPI_Alltoallv}, {@code MPI_Alltoallw}).
   */
  default R alltoallv(Blocks send, Blocks receive) {
    return collectives().perform(Kind.ALLTOALLV, send, receive, null, null, 0);
  }

  /** Combines all ranks' data, element by element, at the root ({@code MPI_Reduce}). */
  default R reduce(@Nullable Object send, @Nullable Object receive, Op op, int root) {
    return collectives().perform(Kind.REDUCE, send, receive, null, op, root);
  }

  /**
   * Combines all ranks' data at every rank ({@code MPI_Allreduce}). Every rank gets the same bits,
   * and so does every run with as many ranks.
   */
  default R allreduce(@Nullable Object send, @Nullable Object receive, Op op) {
    return collectives().perform(Kind.ALLREDUCE, send, receive, null, op, 0);
  }

  /**
   * Combines all ranks' data, and gives each rank an equal block of the result ({@code
   * MPI_Reduce_scatter_block}). In place, the block goes to the start of the buffer.
   */
  default R reduceScatterBlock(@Nullable Object send, @Nullable Object receive, Op op) {
    return collectives().perform(Kind.REDUCE_SCATTER_BLOCK, send, receive, null, op, 0);
  }

  /**
   * Like {@link #reduceScatterBlock}, with a count for each rank ({@code MPI_Reduce_scatter}). On
   * an intercommunicator there is one for each rank of the <em>local</em> group, and both groups'
   * counts have the same sum.
   */
  default R reduceScatter(@Nullable Object send, @Nullable Object receive, long[] counts, Op op) {
    return collectives().perform(Kind.REDUCE_SCATTER, send, receive, counts, op, 0);
  }

  /** The same, with int counts. */
  default R reduceScatter(@Nullable Object send, @Nullable Object receive, int[] counts, Op op) {
    return collectives().perform(Kind.REDUCE_SCATTER, send, receive, Blocks.widen(counts), op, 0);
  }

  /** Combines the data of this rank and of all lower ones ({@code MPI_Scan}). */
  default R scan(@Nullable Object send, @Nullable Object receive, Op op) {
    return collectives().perform(Kind.SCAN, send, receive, null, op, 0);
  }

  /** Combines the data of all lower ranks; rank 0's buffer stays as it is ({@code MPI_Exscan}). */
  default R exclusiveScan(@Nullable Object send, @Nullable Object receive, Op op) {
    return collectives().perform(Kind.EXCLUSIVE_SCAN, send, receive, null, op, 0);
  }
}
