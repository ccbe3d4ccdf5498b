package org.gamelan.datatype;

import static java.lang.Math.multiplyExact;

import java.util.Arrays;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.datatype.layout.Layout;

/** Layouts for parts of arrays, built a dimension at a time from the fastest. */
final class ArrayParts {
  private ArrayParts() {}

  static Layout subarray(
      Layout element, long[] sizes, long[] subsizes, long[] starts, ArrayOrder order) {
    checkSizes(sizes);
    Constructors.checkLengths("sizes", sizes.length, "subsizes", subsizes.length);
    Constructors.checkLengths("sizes", sizes.length, "starts", starts.length);
    Layout part = element;
    for (int d : fastestFirst(sizes.length, order)) {
      if (subsizes[d] < 0 || starts[d] < 0 || subsizes[d] > sizes[d] - starts[d]) {
        throw DatatypeErrors.outsideArray(d, sizes[d], subsizes[d], starts[d]);
      }
      part = dimension(part, sizes[d], new long[] {starts[d]}, part.repeat(subsizes[d]));
    }
    return part;
  }

  static Layout darray(
      Layout element,
      int processes,
      int rank,
      long[] sizes,
      Distribution[] distributions,
      int[] grid,
      ArrayOrder order) {
    checkSizes(sizes);
    Constructors.checkLengths("sizes", sizes.length, "distributions", distributions.length);
    Constructors.checkLengths("sizes", sizes.length, "grid sizes", grid.length);
    int[] coordinates = coordinates(processes, rank, grid);
    Layout part = element;
    for (int d : fastestFirst(sizes.length, order)) {
      long block = Math.min(sizes[d], blockLength(d, sizes[d], distributions[d], grid[d]));
      part = cyclic(part, sizes[d], block, grid[d], coordinates[d]);
    }
    return part;
  }

  /** A process's place in the grid, which is row-major whatever the array's order. */
  private static int[] coordinates(int processes, int rank, int[] grid) {
    var coordinates = new int[grid.length];
    long product = 1;
    for (int d = grid.length - 1; d >= 0 && product <= processes; d--) {
      if (grid[d] < 1) {
        throw DatatypeErrors.notPositive("grid size " + d, grid[d]);
      }
      coordinates[d] = (int) (rank / product % grid[d]);
      product *= grid[d];
    }
    if (product != processes || rank < 0 || rank >= processes) {
      throw DatatypeErrors.wrongGrid(Arrays.toString(grid), processes, rank);
    }
    return coordinates;
  }

  private static long blockLength(int d, long size, Distribution distribution, int processes) {
    if (distribution.kind() == Distribution.Kind.CYCLIC) {
      return distribution.blockLength().orElse(1);
    }
    if (distribution.kind() == Distribution.Kind.NONE) {
      if (processes != 1) {
        throw DatatypeErrors.undistributed(d, processes);
      }
      return size;
    }
    long least = Math.ceilDiv(size, processes);
    long block = distribution.blockLength().orElse(least);
    if (block < least) {
      throw DatatypeErrors.blocksTooSmall(d, size, block, processes);
    }
    return block;
  }

  /** Every distribution is cyclic for some block length: whole blocks, then a short one. */
  private static Layout cyclic(Layout item, long size, long block, int processes, int process) {
    long fullBlocks = size / block;
    long mine = Math.ceilDiv(Math.max(0, fullBlocks - process), processes);
    long rest = fullBlocks % processes == process ? size % block : 0;
    long stride = mine > 1 ? multiplyExact(block * processes, item.extent()) : 0;
    long[] starts = {mine > 0 ? process * block : 0, fullBlocks * block};
    return dimension(
        item, size, starts, item.repeat(block).repeat(mine, stride), item.repeat(rest));
  }

  /** Blocks at some indices of a dimension, with the extent of the whole dimension. */
  private static Layout dimension(Layout item, long size, long[] starts, Layout... blocks) {
    return Layout.blocks(Constructors.scaled(starts, item.extent()), i -> blocks[i])
        .resized(0, multiplyExact(size, item.extent()));
  }

  private static int[] fastestFirst(int dimensions, ArrayOrder order) {
    var all = new int[dimensions];
    Arrays.setAll(all, i -> order.equals(ArrayOrder.ROW_MAJOR) ? dimensions - 1 - i : i);
    return all;
  }

  private static void checkSizes(long[] sizes) {
    if (sizes.length == 0) {
      throw DatatypeErrors.notPositive("the number of dimensions", 0);
    }
    for (int d = 0; d < sizes.length; d++) {
      if (sizes[d] < 1) {
        throw DatatypeErrors.notPositive("the size of dimension " + d, sizes[d]);
      }
    }
  }
}
