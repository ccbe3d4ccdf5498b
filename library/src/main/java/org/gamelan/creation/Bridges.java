package org.gamelan.creation;

import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.group.Group;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/** Joins two groups in an intercommunicator, and merges them. Cost: log p messages. */
public final class Bridges {
  private Bridges() {}

  /**
   * {@code MPI_Intercomm_create}. The leaders trade a fresh id and their members, and each tells
   * its own group, or tells it what went wrong.
   */
  public static Blueprint connect(
      Members local, int leader, @Nullable Members peer, int remoteLeader, int tag) {
    return join(local, leader, () -> meet(local, peer, remoteLeader, tag));
  }

  /**
   * Joins this group to the one whose leader this leader meets. They may be of different jobs.
   *
   * @param opener runs at the leader
   */
  public static Blueprint join(Members local, int leader, Supplier<Parley> opener) {
    local.checkOneGroup();
    CreationErrors.checkLeader("local", leader, local.group().size());
    try (var meeting = new Meeting(local, leader)) {
      return meeting.hold(opener);
    }
  }

  private static Parley meet(Members local, @Nullable Members peer, int remoteLeader, int tag) {
    if (peer == null) {
      throw CreationErrors.noPeer();
    }
    peer.endpoint().checkNotFreed();
    CreationErrors.checkTag(tag);
    Endpoint channel = peer.channel(Members.Channel.BRIDGE);
    CreationErrors.checkLeader("remote", remoteLeader, channel.context().size());
    checkDisjoint(local.group(), LongStream.of(channel.context().process(remoteLeader)));
    return new MessageParley(channel, channel, remoteLeader, tag);
  }

  public static void checkDisjoint(Group local, LongStream remote) {
    var shared = remote.mapToInt(local::rankOf).filter(rank -> rank >= 0).findFirst();
    if (shared.isPresent()) {
      throw CreationErrors.groupsOverlap(shared.getAsInt());
    }
  }

  /**
   * {@code MPI_Intercomm_merge}. If both say the same, the group with the lower leader is first.
   */
  public static Blueprint merge(Members both, boolean high) {
    Group local = both.group();
    Group remote = Objects.requireNonNull(both.remote());
    long id = both.nextId();
    int[] own = {high ? 1 : 0};
    int[] highHere = new int[1];
    int[] highThere = new int[1];
    both.withinGroup().allreduce(own, highHere, Op.SUM);
    both.blocking().allreduce(own, highThere, Op.SUM);
    if (highHere[0] % local.size() != 0 || highThere[0] % remote.size() != 0) {
      throw CreationErrors.highDiffers();
    }
    boolean first =
        high == (highThere[0] > 0) ? local.processes()[0] < remote.processes()[0] : !high;
    return Blueprint.of(id, first ? local.union(remote) : remote.union(local));
  }
}
