package org.gamelan.creation;

import java.util.Arrays;
import java.util.Optional;
import org.gamelan.group.Group;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Ranks;

/**
 * Splits a communicator: one allgather tells every rank each colour and key. Cost: log p messages
 * and 16 p bytes for each rank; twice that between two groups.
 */
public final class Splits {
  /** The colour of a rank that joins no part. */
  public static final long OUTSIDE = -1;

  /** A rank's words in the table: colour, then key. */
  private static final int WORDS = 2;

  private Splits() {}

  /** The colour of a rank that may stay out. */
  public static long color(boolean member, int color) {
    if (member && color < 0) {
      throw CreationErrors.negativeColor(color);
    }
    return member ? color : OUTSIDE;
  }

  /** Splits with every rank joining a part. */
  public static Blueprint splitAll(Members parent, int color, int key) {
    return split(parent, color(true, color), key)
        .orElseThrow(() -> CreationErrors.noCounterpart(color));
  }

  /** Empty for {@link #OUTSIDE}, and for a colour that the remote group lacks. */
  public static Optional<Blueprint> split(Members parent, long color, int key) {
    long id = Context.deriveId(parent.nextId(), color);
    long[] own = {color, key};
    long[] table = new long[WORDS * parent.group().size()];
    parent.withinGroup().allgather(own, table);
    Group remote = parent.remote();
    if (remote != null) {
      long[] remoteTable = new long[WORDS * remote.size()];
      parent.blocking().allgather(own, remoteTable);
      remote = select(remote, remoteTable, color);
    }
    if (color == OUTSIDE || (remote != null && remote.size() == 0)) {
      return Optional.empty();
    }
    Group group = select(parent.group(), table, color);
    return Optional.of(new Blueprint(id, group, group.rank().orElseThrow(), remote));
  }

  /** {@code MPI_Comm_create}: a split in which each group is its own colour. */
  public static Optional<Blueprint> create(Members parent, Group group) {
    ranksIn(parent, group);
    int rank = group.rankOf(parent.group().self());
    long color = parent.remote() == null ? fingerprint(group) : 0;
    Optional<Blueprint> made = split(parent, rank == Ranks.UNDEFINED ? OUTSIDE : color, rank);
    if (made.isPresent() && !made.get().group().equals(group)) {
      throw CreationErrors.groupsDiffer(ranksIn(parent, group));
    }
    return made;
  }

  /** The parent's ranks of a group's members. */
  static int[] ranksIn(Members parent, Group group) {
    parent.group().checkSameSession(group);
    long[] processes = group.processes();
    int[] ranks = new int[processes.length];
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = parent.group().rankOf(processes[i]);
      if (ranks[i] == Ranks.UNDEFINED) {
        throw CreationErrors.notASubgroup(i);
      }
    }
    return ranks;
  }

  /** A hash of the members in order; not negative, so it can be a colour. */
  static long fingerprint(Group group) {
    return Arrays.stream(group.processes()).reduce(0, Context::deriveId) >>> 1;
  }

  /** The members of that colour, by key and then by old rank. */
  private static Group select(Group all, long[] table, long color) {
    long[] chosen = new long[all.size()];
    int count = 0;
    for (int rank = 0; rank < all.size(); rank++) {
      if (table[WORDS * rank] == color) {
        chosen[count++] = table[WORDS * rank + 1] << Integer.SIZE | rank;
      }
    }
    Arrays.sort(chosen, 0, count);
    long[] processes = new long[count];
    for (int i = 0; i < count; i++) {
      processes[i] = all.processes()[(int) chosen[i]];
    }
    return Group.of(processes, all.self());
  }
}
