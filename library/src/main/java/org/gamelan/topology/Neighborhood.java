package org.gamelan.topology;

import org.gamelan.collective.Collectives;
import org.gamelan.collective.call.Kind;
import org.gamelan.datatype.Blocks;
import org.jspecify.annotations.Nullable;

/**
 * The collectives in which each rank trades with its neighbours alone (MPI 5.0, section 8.6). A
 * send buffer has a block for each of {@link Topology#destinations}, and a receive buffer one for
 * each of {@link Topology#sources}. Cost: one message for each edge, all under way at once.
 *
 * @param <R> what a call returns: nothing, a request, or a persistent request
 */
public final class Neighborhood<R> {
  private final Collectives<R> form;
  private final NeighborExchange exchange;

  Neighborhood(Collectives<R> form, NeighborExchange exchange) {
    this.form = form;
    this.exchange = exchange;
  }

  /**
   * Sends the whole buffer to each neighbour, and receives equal blocks ({@code
   * MPI_Neighbor_allgather}, {@code MPI_Ineighbor_allgather}, {@code MPI_Neighbor_allgather_init}).
   */
  public R allgather(@Nullable Object send, @Nullable Object receive) {
    return form.custom(Kind.NEIGHBOR_ALLGATHER, exchange, send, receive);
  }

  /**
   * Like {@link #allgather}, with blocks of any size and place ({@code MPI_Neighbor_allgatherv},
   * {@code MPI_Ineighbor_allgatherv}, {@code MPI_Neighbor_allgatherv_init}).
   */
  public R allgatherv(@Nullable Object send, Blocks receive) {
    return form.custom(Kind.NEIGHBOR_ALLGATHERV, exchange, send, receive);
  }

  /**
   * Sends each neighbour one of the buffer's equal blocks, and receives equal blocks ({@code
   * MPI_Neighbor_alltoall}, {@code MPI_Ineighbor_alltoall}, {@code MPI_Neighbor_alltoall_init}).
   */
  public R alltoall(@Nullable Object send, @Nullable Object receive) {
    return form.custom(Kind.NEIGHBOR_ALLTOALL, exchange, send, receive);
  }

  /**
   * Like {@link #alltoall}, with blocks of any size, place and type ({@code
   * MPI_Neighbor_alltoallv}, {@code MPI_Ineighbor_alltoallv}, {@code MPI_Neighbor_alltoallv_init},
   * {@code MPI_Neighbor_alltoallw}, {@code MPI_Ineighbor_alltoallw}, {@code
   * MPI_Neighbor_alltoallw_init}).
   */
  public R alltoallv(Blocks send, Blocks receive) {
    return form.custom(Kind.NEIGHBOR_ALLTOALLV, exchange, send, receive);
  }
}
