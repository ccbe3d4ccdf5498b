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
}
