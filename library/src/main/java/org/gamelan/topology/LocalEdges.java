package org.gamelan.topology;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gamelan.members.Members;
import org.gamelan.messaging.Context;
import org.gamelan.reduction.Op;
import org.gamelan.topology.DistributedGraph.Edge;
import org.gamelan.values.ArrayCollectives;
import org.jspecify.annotations.Nullable;

/** The edges of a distributed graph that end or start at one rank. Null weights mean none. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record LocalEdges(
    int[] sources,
    int @Nullable [] sourceWeights,
    int[] destinations,
    int @Nullable [] destinationWeights) {
  private static final int EDGE_WORDS = 3;

  /** Checks and copies the lists of a rank that knows its edges. Collective. */
  static LocalEdges given(
      Members all,
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destinationWeights) {
    int rank = all.rank();
    Arrays.stream(sources).forEach(from -> TopologyErrors.checkEdge(from, rank, all.peers()));
    Arrays.stream(destinations).forEach(to -> TopologyErrors.checkEdge(rank, to, all.peers()));
    boolean weighted = sourceWeights != null || destinationWeights != null;
    var edges =
        new LocalEdges(
            sources.clone(),
            weighted ? checked(sourceWeights, sources.length) : null,
            destinations.clone(),
            weighted ? checked(destinationWeights, destinations.length) : null);
    edges.checkAgreement(all);
    return edges;
  }

  /** Takes each edge to the ranks at its ends. Collective. */
  static LocalEdges delivered(Members all, List<Edge> listed, boolean weighted) {
    List<List<Edge>> byEnd =
        Stream.<List<Edge>>generate(ArrayList::new).limit(all.peers()).toList();
    for (Edge edge : listed) {
      TopologyErrors.checkEdge(edge.source(), edge.destination(), all.peers());
      TopologyErrors.checkWeight(edge.weight());
      Stream.of(edge.source(), edge.destination())
          .distinct()
          .forEach(end -> byEnd.get(end).add(edge));
    }
    int[][] outgoing = byEnd.stream().map(LocalEdges::flatten).toArray(int[][]::new);
    var in = new ArrayList<Edge>();
    var out = new ArrayList<Edge>();
    for (int[] words : ArrayCollectives.alltoall(all, outgoing)) {
      for (int i = 0; i < words.length; i += EDGE_WORDS) {
        var edge = new Edge(words[i], words[i + 1], words[i + 2]);
        if (edge.destination() == all.rank()) {
          in.add(edge);
        }
        if (edge.source() == all.rank()) {
          out.add(edge);
        }
      }
    }
    return given(
        all,
        each(in, Edge::source),
        weighted ? each(in, Edge::weight) : null,
        each(out, Edge::destination),
        weighted ? each(out, Edge::weight) : null);
  }

  private static int[] flatten(List<Edge> edges) {
    return edges.stream()
        .flatMapToInt(edge -> IntStream.of(edge.source(), edge.destination(), edge.weight()))
        .toArray();
  }

  private static int[] each(List<Edge> edges, ToIntFunction<Edge> part) {
    return edges.stream().mapToInt(part).toArray();
  }

  private static int[] checked(int @Nullable [] weights, int edges) {
    int[] copy = weights == null ? new int[0] : weights.clone();
    if (copy.length != edges) {
      throw TopologyErrors.onePerEdge(copy.length, edges);
    }
    Arrays.stream(copy).forEach(TopologyErrors::checkWeight);
    return copy;
  }

  /** Each edge's hash is added at one end and taken away at the other, so the sum must be 0. */
  private void checkAgreement(Members all) {
    int rank = all.rank();
    long balance =
        Arrays.stream(destinations).mapToLong(to -> Context.deriveId(rank, to)).sum()
            - Arrays.stream(sources).mapToLong(from -> Context.deriveId(from, rank)).sum();
    boolean hasEdges = sources.length + destinations.length > 0;
    boolean weighted = sourceWeights != null;
    long[] sums = new long[3];
    all.blocking()
        .allreduce(
            new long[] {balance, hasEdges && weighted ? 1 : 0, hasEdges && !weighted ? 1 : 0},
            sums,
            Op.SUM);
    if (sums[0] != 0) {
      throw TopologyErrors.edgesDiffer(sources, destinations);
    }
    if (sums[1] > 0 && sums[2] > 0) {
      throw TopologyErrors.weightsOnSome();
    }
  }
}
