package org.gamelan.datatype;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/**
 * A buffer in one block for each rank: the counts and displacements of the standard's "v" and "w"
 * collectives. Counts and displacements are in items of the buffer, which is any memory or a {@link
 * Data} that gives the origin and the type. Blocks may reach as far as the memory does.
 *
 * <p>The arrays are copied. Nothing is checked until a call uses the blocks, so a rank at which
 * they do not count may build them from anything.
 */
public final class Blocks {
  /** In place of a buffer: the data is in the call's other buffer ({@code MPI_IN_PLACE}). */
  public static final Blocks IN_PLACE = new Blocks(null, null, null, null);

  private final @Nullable Object buffer;
  private final long @Nullable [] counts;
  private final long @Nullable [] displacements;
  private volatile @Nullable Data @Nullable [] pieces;

  private Blocks(
      @Nullable Object buffer,
      long @Nullable [] counts,
      long @Nullable [] displacements,
      @Nullable Data @Nullable [] pieces) {
    this.buffer = buffer;
    this.counts = counts;
    this.displacements = displacements;
    this.pieces = pieces;
  }

  /** Blocks that lie back to back, in rank order. */
  public static Blocks of(@Nullable Object buffer, int @Nullable [] counts) {
    return of(buffer, counts, null);
  }

  /** Blocks that lie back to back, in rank order. */
  public static Blocks of(@Nullable Object buffer, long @Nullable [] counts) {
    return of(buffer, counts, null);
  }

  /** Blocks that start at those items; back to back if the displacements are null. */
  public static Blocks of(
      @Nullable Object buffer, int @Nullable [] counts, int @Nullable [] displacements) {
    return new Blocks(buffer, widen(counts), widen(displacements), null);
  }

  /** Blocks that start at those items; back to back if the displacements are null. */
  public static Blocks of(
      @Nullable Object buffer, long @Nullable [] counts, long @Nullable [] displacements) {
    return new Blocks(
        buffer,
        counts == null ? null : counts.clone(),
        displacements == null ? null : displacements.clone(),
        null);
  }

  /** Blocks that each have their own memory and type, as in {@code MPI_Alltoallw}. */
  public static Blocks of(@Nullable Data... perRank) {
    return new Blocks(null, null, null, perRank == null ? null : perRank.clone());
  }

  /**
   * The same numbers as longs.
   *
   * @hidden
   */
  public static long @Nullable [] widen(int @Nullable [] numbers) {
    if (numbers == null) {
      return null;
    }
    var wide = new long[numbers.length];
    for (int i = 0; i < wide.length; i++) {
      wide[i] = numbers[i];
    }
    return wide;
  }

  /**
   * Each block, once it is known that there are that many. A null one is empty. Do not change the
   * array.
   *
   * @param whom what there must be one block for, such as "rank of the remote group"
   * @hidden
   */
  public @Nullable Data[] pieces(int wanted, String whom) {
    @Nullable Data[] known = pieces;
    if (known != null) {
      checkLength("blocks", known.length, wanted, whom);
      return known;
    }
    long[] lengths = checkCounts(counts, wanted, whom);
    if (displacements != null) {
      checkLength("displacements", displacements.length, wanted, whom);
    }
    Data all = buffer == null ? Data.EMPTY : Data.of(buffer);
    known = new Data[wanted];
    long next = 0;
    for (int i = 0; i < wanted; i++) {
      long first = displacements == null ? next : displacements[i];
      known[i] = all.items(lengths[i] == 0 ? 0 : first, lengths[i]);
      next += lengths[i];
    }
    pieces = known;
    return known;
  }

  /**
   * Returns the counts, if there are that many and none is negative.
   *
   * @hidden
   */
  public static long[] checkCounts(long @Nullable [] counts, int wanted, String whom) {
    long[] given = counts == null ? new long[0] : counts;
    checkLength("counts", given.length, wanted, whom);
    for (int i = 0; i < wanted; i++) {
      if (given[i] < 0) {
        throw new MpiException(
            ErrorClass.COUNT, "counts[%d] is %d. Give zero or more.".formatted(i, given[i]));
      }
    }
    return given;
  }

  private static void checkLength(String what, int length, int wanted, String whom) {
    if (length != wanted) {
      throw new MpiException(
          ErrorClass.ARG,
          "there are %d %s, but there must be one for each %s. Give %d."
              .formatted(length, what, whom, wanted));
    }
  }
}
