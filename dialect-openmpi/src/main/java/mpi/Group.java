package mpi;

import java.util.Arrays;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** An ordered set of processes. */
public final class Group implements Freeable {
  private final org.gamelan.group.Group group;
  private boolean freed;

  Group(org.gamelan.group.Group group) {
    this.group = group;
  }

  static org.gamelan.group.Group library(@Nullable Group group) {
    if (group == null) {
      throw DialectErrors.missing(ErrorClass.GROUP, "group");
    } else if (group.freed) {
      throw DialectErrors.freed(ErrorClass.GROUP, "group");
    }
    return group.group;
  }

  /** {@code MPI_Group_size}. */
  public int getSize() throws MPIException {
    return Errors.get(() -> library(this).size());
  }

  /** {@code MPI.UNDEFINED} if this process is not a member ({@code MPI_Group_rank}). */
  public int getRank() throws MPIException {
    return Errors.get(() -> library(this).rank().orElse(MPI.UNDEFINED));
  }

  /** {@code MPI_Group_free}. It leaves {@code MPI.GROUP_EMPTY} usable. */
  @Override
  public void free() throws MPIException {
    Errors.run(() -> library(this));
    freed = this != MPI.GROUP_EMPTY;
  }

  /** Whether this has been freed. */
  public boolean isNull() {
    return freed;
  }

  /** {@code MPI_Group_translate_ranks}. */
  public static int[] translateRanks(Group group1, int[] ranks1, Group group2) throws MPIException {
    int[] ranks = Arrays.stream(ranks1).map(Numbers::destination).toArray();
    int[] translated = Errors.get(() -> library(group1).translate(ranks, library(group2)));
    return Arrays.stream(translated).map(Numbers::rankFromLibrary).toArray();
  }

  /** {@code MPI_Group_compare}. */
  public static int compare(Group group1, Group group2) throws MPIException {
    return Errors.get(() -> Numbers.fromLibrary(library(group1).compare(library(group2))));
  }

  /** {@code MPI_Group_union}. */
  public static Group union(Group group1, Group group2) throws MPIException {
    return new Group(Errors.get(() -> library(group1).union(library(group2))));
  }

  /** {@code MPI_Group_intersection}. */
  public static Group intersection(Group group1, Group group2) throws MPIException {
    return new Group(Errors.get(() -> library(group1).intersection(library(group2))));
  }

  /** {@code MPI_Group_difference}. */
  public static Group difference(Group group1, Group group2) throws MPIException {
    return new Group(Errors.get(() -> library(group1).difference(library(group2))));
  }

  /** {@code MPI_Group_incl}. */
  public Group incl(int[] ranks) throws MPIException {
    return new Group(Errors.get(() -> library(this).include(ranks)));
  }

  /** {@code MPI_Group_excl}. */
  public Group excl(int[] ranks) throws MPIException {
    return new Group(Errors.get(() -> library(this).exclude(ranks)));
  }

  /** Each range is a first rank, a last rank and a stride ({@code MPI_Group_range_incl}). */
  public Group rangeIncl(int[][] ranges) throws MPIException {
    return new Group(Errors.get(() -> library(this).includeRanges(ParallelArrays.ranges(ranges))));
  }

  /** {@code MPI_Group_range_excl}. */
  public Group rangeExcl(int[][] ranges) throws MPIException {
    return new Group(Errors.get(() -> library(this).excludeRanges(ParallelArrays.ranges(ranges))));
  }
}
