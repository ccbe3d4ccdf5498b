package org.gamelan.values;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Mistakes in collectives on objects and whole arrays. */
final class ValueErrors {
  static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private ValueErrors() {}

  static void checkOneEach(int given, int ranks) {
    if (given != ranks) {
      throw new MpiException(
          ErrorClass.COUNT,
          "there are %d values for %d ranks. Give one for each.".formatted(given, ranks));
    }
  }

  static MpiException otherRankFailed(int rank) {
    return new MpiException(
        ErrorClass.TYPE,
        "rank %d could not send its object. Its own error, and the root's, say why."
            .formatted(rank));
  }

  static MpiException operatorFailed(RuntimeException cause) {
    return new MpiException(ErrorClass.OP, "the reduction's function threw " + cause, cause);
  }

  static MpiException notAnArray(@Nullable Object value) {
    return new MpiException(
        ErrorClass.BUFFER,
        "this call takes an array, but was given %s. For one object a rank, use the call whose name ends in Objects."
            .formatted(value == null ? "null" : "a " + value.getClass().getTypeName()));
  }

  static MpiException notScattering(int root) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "rank %d is broadcasting an object, not scattering an array. Make the same call on all ranks."
            .formatted(root));
  }

  static MpiException tooLong(long elements) {
    return new MpiException(
        ErrorClass.COUNT,
        "the result would have %d elements, and an array holds at most %d. Gather into a MemorySegment."
            .formatted(elements, LONGEST_ARRAY));
  }
}
