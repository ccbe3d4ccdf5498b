package org.gamelan.creation;

import java.util.Arrays;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Mistakes in making and freeing communicators. */
public final class CreationErrors {
  private static final int RANKS_SHOWN = 16;

  private CreationErrors() {}

  static void checkTag(int tag) {
    if (tag < 0) {
      throw error(ErrorClass.TAG, "the tag is %d. Give one from 0 to %d.", tag, Integer.MAX_VALUE);
    }
  }

  static void checkLeader(String which, int leader, int size) {
    if (leader < 0 || leader >= size) {
      throw error(
          ErrorClass.RANK,
          "the %s leader is %d, but the ranks of the %s communicator are 0 to %d.",
          which,
          leader,
          which.equals("local") ? which : "peer",
          size - 1);
    }
  }

  static MpiException jobsClash() {
    return error(
        ErrorClass.OTHER,
        "two of the jobs that are to be connected have drawn the same number, by a chance of one in"
            + " two billion. Start one of them again.");
  }

  static MpiException garbledIntroduction() {
    return error(
        ErrorClass.OTHER,
        "the other group's introduction makes no sense. Run the same version of Gamelan in both jobs.");
  }

  static MpiException groupsDifferUnder(String tag) {
    return error(
        ErrorClass.GROUP,
        "ranks gave different groups with the tag \"%s\". All must name the same members in the same order, and calls that overlap need different tags.",
        tag);
  }

  static MpiException leaderNotInGroup(int leader, int size) {
    return error(
        ErrorClass.RANK,
        "the remote leader is %d, but the remote group has %d members, counted from 0.",
        leader,
        size);
  }

  static MpiException tagTooLong(int length) {
    return error(
        ErrorClass.ARG,
        "the tag has %d characters. Give at most %d.",
        length,
        FromGroups.LONGEST_TAG);
  }

  static MpiException negativeColor(int color) {
    return error(
        ErrorClass.ARG,
        "the color is %d. Give 0 or more; a rank that is to stay out calls splitIf(false, ...), or"
            + " in a dialect gives UNDEFINED.",
        color);
  }

  static MpiException noCounterpart(int color) {
    return error(
        ErrorClass.ARG,
        "no rank of the remote group gave color %d. Use splitIf, which then returns nothing.",
        color);
  }

  /** For a split by host of an intercommunicator. */
  public static MpiException aloneOnHost() {
    return error(
        ErrorClass.ARG,
        "no rank of the remote group is on this host. Use splitType, which then returns nothing.");
  }

  static MpiException notASubgroup(int member) {
    return error(
        ErrorClass.GROUP,
        "rank %d of the group is not in this communicator. Derive the group from the"
            + " communicator's own.",
        member);
  }

  static MpiException groupsDiffer(int[] ranks) {
    return error(
        ErrorClass.GROUP,
        "this rank's group is ranks %s%s, but not all of those gave the same group. Every member"
            + " must list the same ranks in the same order.",
        Arrays.toString(Arrays.copyOf(ranks, Math.min(ranks.length, RANKS_SHOWN))),
        ranks.length > RANKS_SHOWN ? " and more" : "");
  }

  static MpiException noPeer() {
    return error(
        ErrorClass.COMM,
        "the leader's peer communicator is null. Give one that has both leaders, such as the world.");
  }

  static MpiException groupsOverlap(int rank) {
    return error(
        ErrorClass.GROUP,
        "rank %d of the local group is in the remote group too. The groups must be disjoint, and"
            + " the remote leader is the other group's leader, by its rank in the peer communicator.",
        rank);
  }

  static MpiException highDiffers() {
    return error(
        ErrorClass.NOT_SAME,
        "the ranks of one group differ on whether it is high. Give one value throughout each group.");
  }

  /** For a duplicate that met another call. */
  public static MpiException notAllDuplicate() {
    return error(
        ErrorClass.NOT_SAME,
        "this rank is duplicating the communicator, but another is in a different call. Every rank"
            + " must make the same collective calls, in the same order.");
  }

  /** For the world, and a rank's own communicator. */
  public static MpiException permanent(String name) {
    return error(
        ErrorClass.COMM,
        "%s cannot be freed: it lasts until MPI is finalized. Close only communicators that you made.",
        name);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static MpiException error(ErrorClass errorClass, String format, Object... values) {
    return new MpiException(errorClass, format.formatted(values));
  }
}
