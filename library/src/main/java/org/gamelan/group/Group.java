package org.gamelan.group;

import static org.gamelan.messaging.Ranks.PROC_NULL;
import static org.gamelan.messaging.Ranks.UNDEFINED;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * An ordered set of processes ({@code MPI_Group}). A group is immutable, needs no freeing, and none
 * of its methods communicates.
 */
public final class Group {
  private static final long NOBODY = -1;

  /** The group with no members ({@code MPI_GROUP_EMPTY}). */
  public static final Group EMPTY = new Group(new long[0], NOBODY, null);

  /**
   * The ranks {@code first}, {@code first + stride} and so on, as far as {@code last} inclusive.
   */
  public record Range(int first, int last, int stride) {
    /** The stride may be negative, but must lead towards {@code last}. */
    public Range {
      if (stride == 0 || ((long) last - first) * Integer.signum(stride) < 0) {
        throw GroupErrors.endlessRange(first, last, stride);
      }
    }

    private long length() {
      return ((long) last - first) / stride + 1;
    }
  }

  private final long[] processes;
  private final long self;
  private final @Nullable Object session;
  private volatile @Nullable Map<Long, Integer> ranksByProcess;

  private Group(long[] processes, long self, @Nullable Object session) {
    this.session = session;
    this.processes = processes;
    this.self = self;
  }

  /**
   * A group of distinct processes, each {@code job << 32 | rank}, as {@code self} sees it. The
   * array is kept.
   *
   * @hidden
   */
  public static Group of(long[] processes, long self) {
    return new Group(processes, self, null);
  }

  /**
   * This group as one of that session's.
   *
   * @hidden
   */
  public Group in(Object session) {
    return new Group(processes, self, session);
  }

  /**
   * Throws unless both groups come from one session, or from none. An empty group goes with any.
   *
   * @hidden
   */
  public void checkSameSession(Group other) {
    if (!Objects.equals(session, other.session) && size() > 0 && other.size() > 0) {
      throw GroupErrors.sessionsDiffer(session == null || other.session == null);
    }
  }

  /**
   * The members in rank order; not a copy.
   *
   * @hidden
   */
  public long[] processes() {
    return processes;
  }

  /**
   * The process that holds this group, member or not; -1 for {@link #EMPTY}.
   *
   * @hidden
   */
  public long self() {
    return self;
  }

  /**
   * The rank of a process, or {@code UNDEFINED}.
   *
   * @hidden
   */
  public int rankOf(long process) {
    if (processes.length == 0) {
      return UNDEFINED;
    }
    // Most groups are runs of consecutive processes, and never need the map.
    long guess = process - processes[0];
    if (guess >= 0 && guess < processes.length && processes[(int) guess] == process) {
      return (int) guess;
    }
    return ranksByProcess().getOrDefault(process, UNDEFINED);
  }

  /** The number of members ({@code MPI_Group_size}). */
  public int size() {
    return processes.length;
  }

  /** The caller's rank, or nothing if it is not a member ({@code MPI_Group_rank}). */
  public OptionalInt rank() {
    for (int rank = 0; rank < processes.length; rank++) {
      if (processes[rank] == self) {
        return OptionalInt.of(rank);
      }
    }
    return OptionalInt.empty();
  }

  /** The members with these ranks, in the order given ({@code MPI_Group_incl}). */
  public Group include(int... ranks) {
    distinct(ranks);
    return at(Arrays.stream(ranks));
  }

  /** The members without these ranks, in their old order ({@code MPI_Group_excl}). */
  public Group exclude(int... ranks) {
    BitSet kept = distinct(ranks);
    kept.flip(0, size());
    return at(kept.stream());
  }

  /** The members in these ranges, in the order given ({@code MPI_Group_range_incl}). */
  public Group includeRanges(Range... ranges) {
    return include(expand(ranges));
  }

  /** The members outside these ranges, in their old order ({@code MPI_Group_range_excl}). */
  public Group excludeRanges(Range... ranges) {
    return exclude(expand(ranges));
  }

  /** This group's members, then those that only the other has ({@code MPI_Group_union}). */
  public Group union(Group other) {
    return derived(LongStream.concat(members(), other.members().filter(p -> !has(p))), other);
  }

  /** The members that the other has too, in this group's order ({@code MPI_Group_intersection}). */
  public Group intersection(Group other) {
    return derived(members().filter(other::has), other);
  }

  /** The members that the other lacks, in this group's order ({@code MPI_Group_difference}). */
  public Group difference(Group other) {
    return derived(members().filter(p -> !other.has(p)), other);
  }

  /**
   * The ranks that these members have in another group ({@code MPI_Group_translate_ranks}). A
   * process that is not in it gets {@code UNDEFINED}, and {@code PROC_NULL} stays as it is.
   */
  public int[] translate(int[] ranks, Group to) {
    return Arrays.stream(ranks)
        .map(rank -> rank == PROC_NULL ? PROC_NULL : to.rankOf(processes[checked(rank)]))
        .toArray();
  }

  /** Identical, similar or unequal ({@code MPI_Group_compare}). */
  public Similarity compare(Group other) {
    if (equals(other)) {
      return Similarity.IDENTICAL;
    }
    return size() == other.size() && members().allMatch(other::has)
        ? Similarity.SIMILAR
        : Similarity.UNEQUAL;
  }

  /** Whether the other has the same members in the same order. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Group group && Arrays.equals(processes, group.processes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(processes);
  }

  @Override
  public String toString() {
    return "group of size " + size();
  }

  private boolean has(long process) {
    return rankOf(process) != UNDEFINED;
  }

  private LongStream members() {
    return Arrays.stream(processes);
  }

  private Group at(IntStream ranks) {
    return new Group(ranks.mapToLong(rank -> processes[rank]).toArray(), self, session);
  }

  private Group derived(LongStream members, Group other) {
    checkSameSession(other);
    Group origin = size() == 0 && other.self != NOBODY ? other : this;
    return new Group(members.toArray(), origin.self, origin.session);
  }

  private Map<Long, Integer> ranksByProcess() {
    Map<Long, Integer> ranks = ranksByProcess;
    if (ranks == null) {
      ranks = HashMap.newHashMap(processes.length);
      for (int rank = 0; rank < processes.length; rank++) {
        ranks.put(processes[rank], rank);
      }
      ranksByProcess = ranks;
    }
    return ranks;
  }

  private int checked(long rank) {
    if (rank < 0 || rank >= size()) {
      throw GroupErrors.noSuchRank(rank, size());
    }
    return (int) rank;
  }

  private BitSet distinct(int[] ranks) {
    var seen = new BitSet(size());
    for (int rank : ranks) {
      if (seen.get(checked(rank))) {
        throw GroupErrors.repeatedRank(rank);
      }
      seen.set(rank);
    }
    return seen;
  }

  /** Stops one rank past the group's size, which is enough to show a bad or repeated rank. */
  private int[] expand(Range[] ranges) {
    var ranks = new int[size() + 1];
    int count = 0;
    for (Range range : ranges) {
      for (long step = 0; step < range.length() && count < ranks.length; step++) {
        ranks[count++] = checked(range.first() + step * range.stride());
      }
    }
    return Arrays.copyOf(ranks, count);
  }
}
