package mpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.topology.DistributedGraph.Edge;
import org.jspecify.annotations.Nullable;

/**
 * Turns the standard's parallel arrays into the library's topologies. Spare entries are ignored.
 */
final class Shapes {
  private Shapes() {}

  static int @Nullable [] weights(int @Nullable [] weights, int edges) {
    return weights == null ? null : ParallelArrays.firstOf("weights", weights, edges);
  }

  static List<Edge> edges(
      int[] sources, int[] degrees, int[] destinations, int @Nullable [] weights) {
    int[] counts = ParallelArrays.firstOf("degrees", degrees, sources.length);
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] < 0) {
        throw DialectErrors.negativeDegree(i, counts[i]);
      }
    }
    int[] ends =
        ParallelArrays.firstOf(
            "destinations", destinations, Arrays.stream(counts).asLongStream().sum());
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
