package org.gamelan.dialect;

import java.util.Arrays;
import org.gamelan.communicator.Communicator;
import org.gamelan.communicator.Intercommunicator;
import org.gamelan.group.Group.Range;
import org.gamelan.topology.Grid;
import org.jspecify.annotations.Nullable;

/**
 * Turns the standard's parallel arrays into the library's values. Spare entries are ignored:
 * programs size such arrays for the most ranks or dimensions that they expect.
 */
public final class ParallelArrays {
  private ParallelArrays() {}

  /** The first entries of an array that must have that many. */
  public static int[] firstOf(String what, int @Nullable [] values, long needed) {
    int[] given = values == null ? new int[0] : values;
    checkLength(what, given.length, needed);
    return given.length == needed ? given : Arrays.copyOf(given, (int) needed);
  }

  /** Refuses an array that is too short. */
  public static void checkLength(String what, int length, long needed) {
    if (length < needed) {
      throw ArgumentErrors.tooFew(what, length, needed);
    }
  }

  /** At most that many flags. */
  public static boolean[] first(boolean[] flags, int count) {
    return Arrays.copyOf(flags, Math.min(flags.length, count));
  }

  /** The grid of {@code MPI_Cart_create}. */
  public static Grid grid(int[] dims, boolean[] periods) {
    return Grid.of(dims).periodic(first(periods, dims.length));
  }

  /** Each node's neighbours, from the arrays of {@code MPI_Graph_create}. */
  public static int[][] neighborLists(int[] index, int[] edges) {
    var lists = new int[index.length][];
    for (int node = 0, start = 0; node < index.length; start = index[node++]) {
      if (index[node] < start || index[node] > edges.length) {
        throw ArgumentErrors.badIndex(node, index[node], start, edges.length);
      }
      lists[node] = Arrays.copyOfRange(edges, start, index[node]);
    }
    return lists;
  }

  /** The index of {@code MPI_Graph_get}. */
  public static int[] index(int[][] neighborLists) {
    int[] index = Arrays.stream(neighborLists).mapToInt(list -> list.length).toArray();
    Arrays.parallelPrefix(index, Integer::sum);
    return index;
  }

  /** The edges of {@code MPI_Graph_get}. */
  public static int[] edges(int[][] neighborLists) {
    return Arrays.stream(neighborLists).flatMapToInt(Arrays::stream).toArray();
  }

  /** The ranges of {@code MPI_Group_range_incl}. */
  public static Range[] ranges(int[][] triples) {
    var ranges = new Range[triples.length];
    for (int i = 0; i < triples.length; i++) {
      int[] triple = triples[i];
      if (triple.length < 3) {
        throw ArgumentErrors.badRange(i, triple.length);
      }
      ranges[i] = new Range(triple[0], triple[1], triple[2]);
    }
    return ranges;
  }

  /** The counts of a reduce-scatter, which between two groups are often made for the wrong one. */
  public static int[] sharesOf(int[] counts, Communicator on) {
    if (on instanceof Intercommunicator && counts != null && counts.length < on.size()) {
      throw ArgumentErrors.countsOfRemoteGroup(counts.length, on.size());
    }
    return firstOf("counts", counts, on.size());
  }
}
