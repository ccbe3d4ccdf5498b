package org.gamelan.creation;

import java.util.Optional;
import java.util.function.IntConsumer;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.group.Group;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Ranks;
import org.gamelan.request.SendMode;

/**
 * Makes a communicator with only its members taking part. They share no count of collectives, so
 * the first mints the id, and it goes down a binomial tree. Cost: log p messages.
 */
public final class Subgroups {
  private Subgroups() {}

  /** {@code MPI_Comm_create_group}. */
  public static Optional<Blueprint> create(Members parent, Group group, int tag) {
    parent.checkOneGroup();
    CreationErrors.checkTag(tag);
    int[] ranks = Splits.ranksIn(parent, group);
    long self = parent.group().self();
    int rank = group.rankOf(self);
    if (rank == Ranks.UNDEFINED) {
      return Optional.empty();
    }
    Endpoint channel = parent.channel(Members.Channel.SUBGROUP);
    long fingerprint = Splits.fingerprint(group);
    long[] idAndGroup = {parent.mintId(), fingerprint};
    passDown(
        rank,
        ranks.length,
        from -> Receives.receive(channel, idAndGroup, 0, null, ranks[from], tag),
        to -> Sends.send(channel, idAndGroup, 0, null, ranks[to], tag, SendMode.STANDARD));
    if (idAndGroup[1] != fingerprint) {
      throw CreationErrors.groupsDiffer(ranks);
    }
    return Optional.of(new Blueprint(idAndGroup[0], Group.of(group.processes(), self), rank, null));
  }

  /** One rank's part in a binomial tree whose root is rank 0. */
  static void passDown(int rank, int size, IntConsumer receiveFrom, IntConsumer sendTo) {
    int span = rank == 0 ? Integer.highestOneBit(size) << 1 : Integer.lowestOneBit(rank);
    if (rank > 0) {
      receiveFrom.accept(rank - span);
    }
    for (int step = span / 2; step > 0; step /= 2) {
      if (rank + step < size) {
        sendTo.accept(rank + step);
      }
    }
  }
}
