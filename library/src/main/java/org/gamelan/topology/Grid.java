package org.gamelan.topology;

import static org.gamelan.messaging.Ranks.PROC_NULL;
import static org.gamelan.messaging.Ranks.UNDEFINED;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a Cartesian topology: a size for each dimension, and whether it wraps around. Ranks
 * run in row-major order. Immutable; none of its methods communicates.
 *
 * {@snippet :
 * Grid.of(4, 2).periodic(true, false);  // a cylinder
 * Grid.balanced(world.size(), 3);       // as near to a cube as the ranks allow
 * }
 */
public final class Grid {
  private final int[] sizes;
  private final boolean[] periodic;
  private final int size;

  private Grid(int[] sizes, boolean[] periodic) {
    this.sizes = sizes;
    this.periodic = periodic;
    long product = 1;
    for (int length : sizes) {
      product *= length;
      if (length < 1 || product > Integer.MAX_VALUE) {
        throw TopologyErrors.badSizes(sizes);
      }
    }
    size = (int) product;
  }

  /** A grid of these sizes that does not wrap around. With no sizes, it is a single point. */
  public static Grid of(int... sizes) {
    return new Grid(sizes.clone(), new boolean[sizes.length]);
  }

  /** A grid of that many ranks whose sizes are closest, largest first ({@code MPI_Dims_create}). */
  public static Grid balanced(int ranks, int dimensions) {
    if (dimensions < 0) {
      throw TopologyErrors.negativeDimensions(dimensions);
    }
    return balanced(ranks, new int[dimensions]);
  }

  /**
   * Like {@link #balanced(int, int)}, choosing only the sizes given as 0 ({@code MPI_Dims_create}).
   */
  public static Grid balanced(int ranks, int[] sizes) {
    return of(Dimensions.fill(ranks, sizes));
  }

  /** This grid, wrapping around in every dimension. */
  public Grid periodic() {
    var all = new boolean[sizes.length];
    Arrays.fill(all, true);
    return new Grid(sizes, all);
  }

  /** This grid, wrapping around in the dimensions that are true. */
  public Grid periodic(boolean... periodic) {
    checkLength("periodic flags", periodic.length);
    return new Grid(sizes, periodic.clone());
  }

  /** The number of dimensions ({@code MPI_Cartdim_get}). */
  public int dimensions() {
    return sizes.length;
  }

  /** The number of ranks. */
  public int size() {
    return size;
  }

  /** The number of ranks along a dimension. */
  public int size(int dimension) {
    return sizes[checked(dimension)];
  }

  /** The number of ranks along each dimension. */
  public int[] sizes() {
    return sizes.clone();
  }

  /** Whether a dimension wraps around. */
  public boolean isPeriodic(int dimension) {
    return periodic[checked(dimension)];
  }

  int rankAt(int[] coordinates) {
    checkLength("coordinates", coordinates.length);
    int rank = 0;
    for (int d = 0; d < sizes.length; d++) {
      int place = wrapped(d, coordinates[d]);
      if (place == UNDEFINED) {
        throw TopologyErrors.outside(d, coordinates[d], sizes[d]);
      }
      rank = rank * sizes[d] + place;
    }
    return rank;
  }

  int[] coordinatesOf(int rank) {
    TopologyErrors.checkRank(rank, size);
    var coordinates = new int[sizes.length];
    for (int d = sizes.length - 1, rest = rank; d >= 0; rest /= sizes[d--]) {
      coordinates[d] = rest % sizes[d];
    }
    return coordinates;
  }

  /** The rank that many steps along a dimension, or {@code PROC_NULL} past an edge. */
  int step(int rank, int dimension, long steps) {
    int[] coordinates = coordinatesOf(rank);
    int place = wrapped(checked(dimension), coordinates[dimension] + steps);
    coordinates[dimension] = place;
    return place == UNDEFINED ? PROC_NULL : rankAt(coordinates);
  }

  /** The grid of the dimensions that are kept. */
  Grid keeping(boolean[] kept) {
    checkLength("flags", kept.length);
    int[] dimensions = IntStream.range(0, sizes.length).filter(d -> kept[d]).toArray();
    var wraps = new boolean[dimensions.length];
    for (int i = 0; i < wraps.length; i++) {
      wraps[i] = periodic[dimensions[i]];
    }
    return new Grid(Arrays.stream(dimensions).map(d -> sizes[d]).toArray(), wraps);
  }

  /** The ranks that differ from this one only in the dimensions that are kept, in order. */
  int[] slice(int rank, boolean[] kept) {
    Grid part = keeping(kept);
    int[] coordinates = coordinatesOf(rank);
    var ranks = new int[part.size];
    for (int member = 0; member < ranks.length; member++) {
      int[] inPart = part.coordinatesOf(member);
      for (int d = 0, next = 0; d < sizes.length; d++) {
        coordinates[d] = kept[d] ? inPart[next++] : coordinates[d];
      }
      ranks[member] = rankAt(coordinates);
    }
    return ranks;
  }

  private int wrapped(int dimension, long coordinate) {
    boolean inside = coordinate >= 0 && coordinate < sizes[dimension];
    return inside || periodic[dimension] ? Math.floorMod(coordinate, sizes[dimension]) : UNDEFINED;
  }

  private int checked(int dimension) {
    if (dimension < 0 || dimension >= sizes.length) {
      throw TopologyErrors.noSuchDimension(dimension, sizes.length);
    }
    return dimension;
  }

  private void checkLength(String what, int length) {
    if (length != sizes.length) {
      throw TopologyErrors.onePerDimension(what, length, sizes.length);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Grid grid
        && Arrays.equals(sizes, grid.sizes)
        && Arrays.equals(periodic, grid.periodic);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(sizes) + Arrays.hashCode(periodic);
  }

  /** Such as "4 (periodic) x 2". */
  @Override
  public String toString() {
    return sizes.length == 0
        ? "a point"
        : String.join(
            " x ",
            IntStream.range(0, sizes.length)
                .mapToObj(d -> sizes[d] + (periodic[d] ? " (periodic)" : ""))
                .toList());
  }
}
