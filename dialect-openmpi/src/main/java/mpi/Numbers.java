package mpi;

import org.gamelan.Mpi;
import org.gamelan.group.Similarity;

/** Translates special ranks, tags and counts, which have other values in the library. */
final class Numbers {
  private Numbers() {}

  static int destination(int rank) {
    return rank == MPI.PROC_NULL ? Mpi.PROC_NULL : rank;
  }

  static int source(int rank) {
    return rank == MPI.ANY_SOURCE ? Mpi.ANY_SOURCE : destination(rank);
  }

  static int root(int rank) {
    return rank == MPI.ROOT ? Mpi.ROOT : destination(rank);
  }

  static int receiveTag(int tag) {
    return tag == MPI.ANY_TAG ? Mpi.ANY_TAG : tag;
  }

  static int rankFromLibrary(int rank) {
    return switch (rank) {
      case Mpi.ANY_SOURCE -> MPI.ANY_SOURCE;
      case Mpi.PROC_NULL -> MPI.PROC_NULL;
      default -> rank;
    };
  }

  static int tagFromLibrary(int tag) {
    return tag == Mpi.ANY_TAG ? MPI.ANY_TAG : tag;
  }

  static int fromLibrary(Similarity similarity) {
    return switch (similarity) {
      case IDENTICAL -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }

  /** For the results that the standard makes {@code UNDEFINED} when they do not fit. */
  static int orUndefined(long count) {
    return count == (int) count ? (int) count : MPI.UNDEFINED;
  }

  static int exact(long value) {
    if (value != (int) value) {
      throw DialectErrors.tooLarge(value);
    }
    return (int) value;
  }

  static long[] longs(int[] values) {
    var longs = new long[values.length];
    for (int i = 0; i < values.length; i++) {
      longs[i] = values[i];
    }
    return longs;
  }
}
