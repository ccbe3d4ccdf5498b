package org.gamelan.creation;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.ObjectMessages;
import org.gamelan.endpoint.Sends;
import org.gamelan.group.Group;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.values.Parcels;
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
    return join(local, leader, own -> meet(local, peer, remoteLeader, tag, own));
  }

  /**
   * Joins this group to the one whose leader this leader meets.
   *
   * @param trade swaps the leaders' introductions: a fresh id, and then the members
   */
  static Blueprint join(Members local, int leader, UnaryOperator<long[]> trade) {
    local.checkOneGroup();
    CreationErrors.checkLeader("local", leader, local.group().size());
    long[] news =
        Parcels.broadcast(local, (to, _) -> to.add(introduce(local, trade)), leader)
            .single(long[].class);
    Group remote = Group.of(Arrays.copyOfRange(news, 1, news.length), local.group().self());
    return new Blueprint(news[0], local.group(), local.rank(), remote);
  }

  /** Returns the common id, and then the remote members. */
  private static long[] introduce(Members local, UnaryOperator<long[]> trade) {
    long id = local.mintId();
    long[] other =
        trade.apply(
            LongStream.concat(LongStream.of(id), Arrays.stream(local.group().processes()))
                .toArray());
    checkDisjoint(local.group(), Arrays.stream(other).skip(1));
    other[0] = Context.deriveId(Math.min(id, other[0]), Math.max(id, other[0]));
    return other;
  }

  private static long[] meet(
      Members local, @Nullable Members peer, int remoteLeader, int tag, long[] own) {
    if (peer == null) {
      throw CreationErrors.noPeer();
    }
    peer.endpoint().checkNotFreed();
    CreationErrors.checkTag(tag);
    Endpoint channel = peer.channel(Members.Channel.BRIDGE);
    CreationErrors.checkLeader("remote", remoteLeader, channel.context().size());
    checkDisjoint(local.group(), LongStream.of(channel.context().process(remoteLeader)));
    Request sent = Sends.start(channel, own, remoteLeader, tag, SendMode.STANDARD);
    long[] other = ObjectMessages.receive(channel, long[].class, remoteLeader, tag);
    sent.await();
    return other;
  }

  static void checkDisjoint(Group local, LongStream remote) {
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
