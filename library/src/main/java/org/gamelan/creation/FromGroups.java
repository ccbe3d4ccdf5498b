package org.gamelan.creation;

import java.util.Arrays;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.group.Group;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.request.SendMode;

/**
 * Makes communicators with no parent. Members meet in contexts that come from the program's tag and
 * the sender, and the first mints the id. Cost: log p messages.
 */
public final class FromGroups {
  /** {@code MPI_MAX_STRINGTAG_LEN}. */
  public static final int LONGEST_TAG = 1024;

  /** Why members meet. A tag that two calls share keeps them apart by this. */
  public enum Purpose {
    COMMUNICATOR,
    HALF_OF_BRIDGE,
    BRIDGE
  }

  private FromGroups() {}

  /** {@code MPI_Comm_create_from_group}, at a member. */
  public static Blueprint create(LocalRank local, Group group, String tag, Purpose purpose) {
    long place = place(tag, purpose);
    long[] processes = group.processes();
    long self = group.self();
    int rank = group.rankOf(self);
    long fingerprint = Splits.fingerprint(group);
    long minter = Context.deriveId(Context.deriveId(local.jobId(), place), self);
    long[] idAndGroup = {Context.deriveId(minter, local.nextSerial()), fingerprint};
    Subgroups.passDown(
        rank,
        processes.length,
        from ->
            Receives.receive(
                line(local, place, processes[from], processes[from]), idAndGroup, 0, null, 0, 0),
        to ->
            Sends.send(
                line(local, place, self, processes[to]),
                idAndGroup,
                0,
                null,
                0,
                0,
                SendMode.STANDARD));
    if (idAndGroup[1] != fingerprint) {
      throw CreationErrors.groupsDifferUnder(tag);
    }
    return new Blueprint(idAndGroup[0], group, rank, null);
  }

  /** The second half of {@code MPI_Intercomm_create_from_groups}. */
  public static Blueprint bridge(
      Members local, int leader, Group remote, int remoteLeader, String tag) {
    return Bridges.join(local, leader, () -> meet(local, remote, remoteLeader, tag));
  }

  private static Parley meet(Members local, Group remote, int remoteLeader, String tag) {
    local.group().checkSameSession(remote);
    if (remoteLeader < 0 || remoteLeader >= remote.size()) {
      throw CreationErrors.leaderNotInGroup(remoteLeader, remote.size());
    }
    Bridges.checkDisjoint(local.group(), Arrays.stream(remote.processes()));
    LocalRank rank = local.endpoint().local();
    long place = place(tag, Purpose.BRIDGE);
    long other = remote.processes()[remoteLeader];
    Endpoint out = line(rank, place, local.group().self(), other);
    return new MessageParley(out, line(rank, place, other, other), 0, 0) {
      @Override
      public void meet(long[] members) {
        if (!Arrays.equals(members, remote.processes())) {
          throw CreationErrors.groupsDifferUnder(tag);
        }
      }
    };
  }

  private static long place(String tag, Purpose purpose) {
    if (tag.length() > LONGEST_TAG) {
      throw CreationErrors.tagTooLong(tag.length());
    }
    return (purpose + ":" + tag).chars().asLongStream().reduce(0, Context::deriveId);
  }

  /** A context for one sender's messages, in which one process is the only address. */
  private static Endpoint line(LocalRank local, long place, long sender, long address) {
    var context =
        new Context(local.engine(), Context.deriveId(place, sender), 0, new long[] {address});
    return new Endpoint(local, context, _ -> {});
  }
}
