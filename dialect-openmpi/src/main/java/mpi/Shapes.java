package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gamelan.topology.DistributedGraph.Edge;
import org.gamelan.topology.Grid;
import org.jspecify.annotations.Nullable;

/**
 * Turns the standard's parallel arrays into the library's topologies. Spare entries are ignored.
 */
final class Shapes {
  private Shapes() {}

  static Grid grid(int[] dims, boolean[] periods) {
    return Grid.of(dims).periodic(first(periods, dims.length));
  }

  static boolean[] first(boolean[] flags, int count) {
    return Arrays.copyOf(flags, Math.min(flags.length, count));
  }

  static int @Nullable [] weights(int @Nullable [] weights, int edges) {
    return weights == null ? null : Buffers.firstOf("weights", weights, edges);
  }

  static int[][] neighborLists(int[] index, int[] edges) {
    var lists = new int[index.length][];
    for (int node = 0, start = 0; node < index.length; start = index[node++]) {
      if (index[node] < start || index[node] > edges.length) {
        throw DialectErrors.badIndex(node, index[node], start, edges.length);
      }
      lists[node] = Arrays.copyOfRange(edges, start, index[node]);
    }
    return lists;
  }

  static List<Edge> edges(
      int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
    int[] counts = Buffers.firstOf("degrees", degrees, sources.length);
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] < 0) {
        throw DialectErrors.negativeDegree(i, counts[i]);
      }
    }
    int[] ends =
        Buffers.firstOf("destinations", destinations, Arrays.stream(counts).asLongStream().sum());
    int[] given = weights(weights, ends.length);
    var edges = new ArrayList<Edge>(ends.length);
    for (int i = 0; i < counts.length; i++) {
      for (int left = counts[i]; left > 0; left--) {
        int next = edges.size();
        edges.add(new Edge(sources[i], ends[next], given == null ? 1 : given[next]));
      }
    }
    return edges;
  }
}
