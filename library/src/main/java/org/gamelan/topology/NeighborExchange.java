package org.gamelan.topology;

import org.gamelan.collective.CustomCollective;
import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.call.Operand;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.messaging.Ranks;
import org.jspecify.annotations.Nullable;

/** The arguments and the schedule of the collectives of a {@link Neighborhood}. */
final class NeighborExchange implements CustomCollective {
  private final Adjacency adjacency;

  NeighborExchange(Adjacency adjacency) {
    this.adjacency = adjacency;
  }

  @Override
  public void open(Call call, @Nullable Object send, @Nullable Object receive) {
    Kind kind = call.kind();
    boolean equal = kind == Kind.NEIGHBOR_ALLGATHER || kind == Kind.NEIGHBOR_ALLTOALL;
    if (isSameToAll(kind)) {
      call.send.open(send);
    } else {
      openBlocks(call.send, send, adjacency.destinations().length, equal);
    }
    openBlocks(call.receive, receive, adjacency.sources().length, equal);
  }

  private static void openBlocks(Operand on, @Nullable Object buffer, int count, boolean equal) {
    if (equal) {
      on.openEqual(count == 0 ? null : buffer, count);
    } else {
      on.openBlocks(buffer, count);
    }
  }

  @Override
  public Schedule plan(Call call) {
    adjacency.checkUsable();
    var schedule = new Schedule(call);
    int[] destinations = adjacency.destinations();
    for (int turn = 0; turn < destinations.length; turn++) {
      int block = adjacency.blockToSend(turn);
      if (destinations[block] != Ranks.PROC_NULL) {
        schedule.send(
            destinations[block],
            isSameToAll(call.kind()) ? schedule.input() : schedule.input(block));
      }
    }
    int[] sources = adjacency.sources();
    for (int block = 0; block < sources.length; block++) {
      if (sources[block] != Ranks.PROC_NULL) {
        schedule.receive(sources[block], schedule.output(block));
      }
    }
    return schedule;
  }

  private static boolean isSameToAll(Kind kind) {
    return kind == Kind.NEIGHBOR_ALLGATHER || kind == Kind.NEIGHBOR_ALLGATHERV;
  }
}
