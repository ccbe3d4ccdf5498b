package org.gamelan.file;

import java.util.Arrays;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.messaging.Context;
import org.gamelan.reduction.Op;
import org.gamelan.topology.Cartesian;

/**
 * The box of a distributed row-major array that one rank holds, for {@link ArrayFile}. In the
 * rank's memory the box is row-major too, perhaps inside a halo. Immutable.
 */
public final class ArrayPart {
  private final long[] sizes;
  private final long[] counts;
  private final long[] starts;
  private final int halo;

  private ArrayPart(long[] sizes, long[] counts, long[] starts, int halo) {
    this.sizes = sizes;
    this.counts = counts;
    this.starts = starts;
    this.halo = halo;
    // It checks the box.
    inFile(Datatype.BYTE);
  }

  /** So many elements from those indices on, in each dimension of an array of those sizes. */
  public static ArrayPart of(long[] sizes, long[] counts, long[] starts) {
    return new ArrayPart(sizes.clone(), counts.clone(), starts.clone(), 0);
  }

  /**
   * This rank's block of an array that is cut evenly over a grid: of {@code n} indices on {@code p}
   * ranks, coordinate {@code c} has those from {@code n * c / p} on. If the array has more
   * dimensions than the grid, the last are not cut.
   */
  public static ArrayPart of(Cartesian grid, long... sizes) {
    int[] ranks = grid.grid().sizes();
    if (ranks.length > sizes.length) {
      throw ArrayErrors.tooFewDimensions(sizes.length, ranks.length);
    }
    int[] at = grid.coordinates();
    var starts = new long[sizes.length];
    long[] counts = sizes.clone();
    for (int d = 0; d < ranks.length; d++) {
      starts[d] = cut(sizes[d], at[d], ranks[d]);
      counts[d] = cut(sizes[d], at[d] + 1, ranks[d]) - starts[d];
    }
    return of(sizes, counts, starts);
  }

  private static long cut(long size, int coordinate, int ranks) {
    return size / ranks * coordinate + size % ranks * coordinate / ranks;
  }

  /** The same box, in memory that has so many more cells on every side. They are not stored. */
  public ArrayPart withHalo(int width) {
    if (width < 0) {
      throw ArrayErrors.badHalo(width);
    }
    return new ArrayPart(sizes, counts, starts, width);
  }

  /** The size of the whole array in a dimension. */
  public long size(int dimension) {
    return sizes[dimension];
  }

  /** The box's first index in a dimension. */
  public long start(int dimension) {
    return starts[dimension];
  }

  /** The box's size in a dimension, without the halo. */
  public long count(int dimension) {
    return counts[dimension];
  }

  /** How many dimensions the array has. */
  public int dimensions() {
    return sizes.length;
  }

  Datatype inFile(Datatype element) {
    return element.subarray(sizes, counts, starts).commit();
  }

  /** The box within memory that holds it and its halo, and nothing else. */
  Data inMemory(Data memory) {
    long[] padded = Arrays.stream(counts).map(count -> count + 2L * halo).toArray();
    if (memory.count() != volume(padded) && volume(counts) > 0) {
      throw ArrayErrors.wrongLength(memory.count(), padded);
    } else if (halo == 0 || volume(counts) == 0) {
      return memory.items(0, volume(counts));
    }
    var inset = new long[sizes.length];
    Arrays.fill(inset, halo);
    return memory.at(0, 1, memory.type().subarray(padded, counts, inset).commit());
  }

  /** Collective: throws on every rank unless the boxes hold each element exactly once. */
  void checkTiles(Communicator ranks) {
    int dimensions = sizes.length;
    long[] allCounts = ranks.allgather(counts);
    long[] allStarts = ranks.allgather(starts);
    int overlapping = ranks.size();
    long total = 0;
    for (int rank = 0; rank < ranks.size(); rank++) {
      int first = rank * dimensions;
      boolean meets = rank != ranks.rank();
      for (int d = 0; d < dimensions; d++) {
        long start = allStarts[first + d];
        meets &=
            Math.max(start, starts[d])
                < Math.min(start + allCounts[first + d], starts[d] + counts[d]);
      }
      overlapping = meets ? ranks.rank() : overlapping;
      total += volume(Arrays.copyOfRange(allCounts, first, first + dimensions));
    }
    overlapping = ranks.allreduce(overlapping, Op.MIN);
    if (overlapping < ranks.size()) {
      throw ArrayErrors.overlap(overlapping);
    } else if (total != volume(sizes)) {
      throw ArrayErrors.gap(total, volume(sizes));
    }
  }

  /** The elements of the whole array. */
  long elements() {
    return volume(sizes);
  }

  /** Differs, all but surely, between arrays of different sizes. */
  long shape() {
    return Arrays.stream(sizes).reduce(0, Context::deriveId);
  }

  private static long volume(long[] lengths) {
    return Arrays.stream(lengths).reduce(1, (a, b) -> a * b);
  }

  @Override
  public String toString() {
    return "%s from %s of %s"
        .formatted(Arrays.toString(counts), Arrays.toString(starts), Arrays.toString(sizes));
  }
}
