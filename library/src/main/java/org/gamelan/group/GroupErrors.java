package org.gamelan.group;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** What can go wrong with a group. */
final class GroupErrors {
  private GroupErrors() {}

  static MpiException noSuchRank(long rank, int size) {
    return new MpiException(
        ErrorClass.RANK,
        "rank %d is not in this group, which %s."
            .formatted(rank, size == 0 ? "is empty" : "has ranks 0 to " + (size - 1)));
  }

  static MpiException repeatedRank(int rank) {
    return new MpiException(
        ErrorClass.RANK, "rank %d is listed twice. List each rank once.".formatted(rank));
  }

  static MpiException endlessRange(int first, int last, int stride) {
    return new MpiException(
        ErrorClass.ARG,
        "a stride of %d never leads from rank %d to rank %d. Use a %s stride."
            .formatted(stride, first, last, last < first ? "negative" : "positive"));
  }

  static MpiException sessionsDiffer(boolean oneIsOfWorld) {
    return new MpiException(
        ErrorClass.GROUP,
        "this call mixes %s. Take all its groups and communicators from one of them."
            .formatted(oneIsOfWorld ? "a session with the world of Mpi.start()" : "two sessions"));
  }
}
