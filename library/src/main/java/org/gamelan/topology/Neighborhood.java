package org.gamelan.topology;

import java.util.function.Consumer;
import org.gamelan.collective.Collectives;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.datatype.Blocks;
import org.gamelan.messaging.Ranks;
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
  private final Adjacency adjacency;

  Neighborhood(Collectives<R> form, Adjacency adjacency) {
    this.form = form;
    this.adjacency = adjacency;
  }

  /**
   * Sends the whole buffer to each neighbour, and receives equal blocks ({@code
   * MPI_Neighbor_allgather}, {@code MPI_Ineighbor_allgather}, {@code MPI_Neighbor_allgather_init}).
   */
  public R allgather(@Nullable Object send, @Nullable Object receive) {
    return exchange(Kind.NEIGHBOR_ALLGATHER, call -> call.send.open(send), equalBlocks(receive));
  }

  /**
   * Like {@link #allgather}, with blocks of any size and place ({@code MPI_Neighbor_allgatherv},
   * {@code MPI_Ineighbor_allgatherv}, {@code MPI_Neighbor_allgatherv_init}).
   */
  public R allgatherv(@Nullable Object send, Blocks receive) {
    return exchange(Kind.NEIGHBOR_ALLGATHERV, call -> call.send.open(send), blocks(receive));
  }

  /**
   * Sends each neighbour one of the buffer's equal blocks, and receives equal blocks ({@code
   * MPI_Neighbor_alltoall}, {@code MPI_Ineighbor_alltoall}, {@code MPI_Neighbor_alltoall_init}).
   */
  public R alltoall(@Nullable Object send, @Nullable Object receive) {
    int count = adjacency.destinations().length;
    return exchange(
        Kind.NEIGHBOR_ALLTOALL,
        call -> call.send.openEqual(count == 0 ? null : send, count),
        equalBlocks(receive));
  }

  /**
   * Like {@link #alltoall}, with blocks of any size, place and type ({@code
   * MPI_Neighbor_alltoallv}, {@code MPI_Ineighbor_alltoallv}, {@code MPI_Neighbor_alltoallv_init},
   * {@code MPI_Neighbor_alltoallw}, {@code MPI_Ineighbor_alltoallw}, {@code
   * MPI_Neighbor_alltoallw_init}).
   */
  public R alltoallv(Blocks send, Blocks receive) {
    return exchange(
        Kind.NEIGHBOR_ALLTOALLV,
        call -> call.send.openBlocks(send, adjacency.destinations().length),
        blocks(receive));
  }

  private Consumer<Call> equalBlocks(@Nullable Object receive) {
    int count = adjacency.sources().length;
    return call -> call.receive.openEqual(count == 0 ? null : receive, count);
  }

  private Consumer<Call> blocks(Blocks receive) {
    return call -> call.receive.openBlocks(receive, adjacency.sources().length);
  }

  private R exchange(Kind kind, Consumer<Call> openSend, Consumer<Call> openReceive) {
    return form.custom(kind, openSend.andThen(openReceive), this::plan);
  }

  private void plan(Schedule schedule) {
    adjacency.checkUsable();
    Kind kind = schedule.call().kind();
    boolean sameToAll = kind == Kind.NEIGHBOR_ALLGATHER || kind == Kind.NEIGHBOR_ALLGATHERV;
    int[] sources = adjacency.sources();
    for (int block = 0; block < sources.length; block++) {
      if (sources[block] != Ranks.PROC_NULL) {
        schedule.receive(sources[block], schedule.output(block));
      }
    }
    int[] destinations = adjacency.destinations();
    for (int turn = 0; turn < destinations.length; turn++) {
      int block = adjacency.blockToSend(turn);
      if (destinations[block] != Ranks.PROC_NULL) {
        schedule.send(destinations[block], sameToAll ? schedule.input() : schedule.input(block));
      }
    }
  }
}
