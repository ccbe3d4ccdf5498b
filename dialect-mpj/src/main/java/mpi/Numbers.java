package mpi;

import java.util.Arrays;
import org.gamelan.Mpi;
import org.gamelan.group.Similarity;

/** Translates special ranks, tags and counts, which have other values in the library. */
final class Numbers {
  // The fields of MPI are not final, as in MPJ; these let the compiler fold them.
  static final int UNDEFINED = -1;
  static final int ANY = -2;
  static final int PROC_NULL = -3;

  private Numbers() {}

  static int destination(int rank) {
    return rank == PROC_NULL ? Mpi.PROC_NULL : rank;
  }

  static int source(int rank) {
    return rank == ANY ? Mpi.ANY_SOURCE : destination(rank);
  }

  static int receiveTag(int tag) {
    return tag == ANY ? Mpi.ANY_TAG : tag;
  }

  /** A rank or a tag. */
  static int fromLibrary(int number) {
    return number >= 0
        ? number
        : switch (number) {
          case Mpi.ANY_SOURCE, Mpi.ANY_TAG -> ANY;
          case Mpi.PROC_NULL -> PROC_NULL;
          default -> UNDEFINED;
        };
  }

  static int fromLibrary(Similarity similarity) {
    return switch (similarity) {
      case IDENTICAL -> MPI.IDENT;
      case CONGRUENT -> MPI.CONGRUENT;
      case SIMILAR -> MPI.SIMILAR;
      case UNEQUAL -> MPI.UNEQUAL;
    };
  }

  /** How many items that many elements make; undefined if the last is partial. */
  static int items(long elements, long size) {
    long items =
        size == 1 ? elements : size == 0 || elements % size != 0 ? UNDEFINED : elements / size;
    return items <= Integer.MAX_VALUE ? (int) items : UNDEFINED;
  }

  static int exact(long value) {
    if (value > Integer.MAX_VALUE || value < Integer.MIN_VALUE) {
      throw Errors.raise(DialectErrors.tooLarge(value));
    }
    return (int) value;
  }

  /** At most the first so many values, each times a factor. */
  static long[] scaled(int[] values, int count, int factor) {
    return Arrays.stream(values).limit(count).mapToLong(value -> (long) value * factor).toArray();
  }
}
