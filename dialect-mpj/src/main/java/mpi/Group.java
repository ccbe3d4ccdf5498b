package mpi;

import java.util.Arrays;
import java.util.function.BinaryOperator;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
public class Group implements Freeable {
  /** The {@link #code} of a group with no members. */
  public static final int EMPTY = 3;

  /** {@link #EMPTY}, or -1. */
  public int code;

  private final org.gamelan.group.@Nullable Group members;

  Group(org.gamelan.group.@Nullable Group members) {
    this.members = members;
    code = members != null && members.size() == 0 ? EMPTY : -1;
  }

  static org.gamelan.group.Group library(@Nullable Group group) {
    if (group == null || group.members == null) {
      throw Errors.raise(DialectErrors.missing(ErrorClass.GROUP, "group"));
    }
    return group.members;
  }

  /** {@code MPI_Group_size}. */
  public int Size() throws MPIException {
    return library(this).size();
  }

  /** {@code MPI.UNDEFINED} if this process is not a member ({@code MPI_Group_rank}). */
  public int Rank() throws MPIException {
    return library(this).rank().orElse(Numbers.UNDEFINED);
  }

  /** The group stays usable ({@code MPI_Group_free}). */
  @Override
  public void free() {}

  /** mpiJava's name for {@link #free}. Being empty, it costs the garbage collector nothing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** {@code MPI_Group_translate_ranks}. */
  public static int[] Translate_ranks(Group group1, int[] ranks1, Group group2)
      throws MPIException {
    int[] ranks = Arrays.stream(ranks1).map(Numbers::destination).toArray();
    return Arrays.stream(Errors.get(() -> library(group1).translate(ranks, library(group2))))
        .map(Numbers::fromLibrary)
        .toArray();
  }

  /** {@code MPI_Group_compare}. */
  public static int Compare(Group group1, Group group2) throws MPIException {
    return Numbers.fromLibrary(library(group1).compare(library(group2)));
  }

  /** {@code MPI_Group_union}. */
  public static Group Union(Group group1, Group group2) throws MPIException {
    return combine(group1, group2, org.gamelan.group.Group::union);
  }

  /** {@code MPI_Group_intersection}. */
  public static Group Intersection(Group group1, Group group2) throws MPIException {
    return combine(group1, group2, org.gamelan.group.Group::intersection);
  }

  /** {@code MPI_Group_difference}. */
  public static Group Difference(Group group1, Group group2) throws MPIException {
    return combine(group1, group2, org.gamelan.group.Group::difference);
  }

  private static Group combine(
      Group one, Group other, BinaryOperator<org.gamelan.group.Group> how) {
    return new Group(how.apply(library(one), library(other)));
  }

  /** {@code MPI_Group_incl}. */
  public Group Incl(int[] ranks) throws MPIException {
    return Errors.get(() -> new Group(library(this).include(ranks)));
  }

  /** {@code MPI_Group_excl}. */
  public Group Excl(int[] ranks) throws MPIException {
    return Errors.get(() -> new Group(library(this).exclude(ranks)));
  }

  /** Each range is a first rank, a last rank and a stride ({@code MPI_Group_range_incl}). */
  public Group Range_incl(int[][] ranges) throws MPIException {
    return Errors.get(() -> new Group(library(this).includeRanges(ParallelArrays.ranges(ranges))));
  }

  /** {@code MPI_Group_range_excl}. */
  public Group Range_excl(int[][] ranges) throws MPIException {
    return Errors.get(() -> new Group(library(this).excludeRanges(ParallelArrays.ranges(ranges))));
  }
}
