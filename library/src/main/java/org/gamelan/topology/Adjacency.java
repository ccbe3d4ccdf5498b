package org.gamelan.topology;

import java.util.Optional;
import java.util.TreeMap;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** One rank's neighbours, and how the blocks that it trades with one rank twice are paired. */
final class Adjacency {
  private final int[] sources;
  private final int[] destinations;
  private final boolean crossed;
  private final @Nullable MpiException unusable;

  private Adjacency(
      int[] sources, int[] destinations, boolean crossed, @Nullable MpiException unusable) {
    this.sources = sources;
    this.destinations = destinations;
    this.crossed = crossed;
    this.unusable = unusable;
  }

  /** Minus, then plus, for each dimension. What is sent to minus arrives from plus. */
  static Adjacency of(Grid grid, int rank) {
    int[] neighbors = new int[2 * grid.dimensions()];
    for (int i = 0; i < neighbors.length; i++) {
      neighbors[i] = grid.step(rank, i / 2, i % 2 == 0 ? -1 : 1);
    }
    return new Adjacency(neighbors, neighbors, true, null);
  }

  /** A graph in which some edge is listed at one end only is legal, but cannot exchange data. */
  static Adjacency of(int[][] graph, int rank) {
    return new Adjacency(graph[rank], graph[rank], false, firstLopsidedEdge(graph).orElse(null));
  }

  /** Repeated edges pair in the order listed. */
  static Adjacency of(int[] sources, int[] destinations) {
    return new Adjacency(sources, destinations, false, null);
  }

  private static Optional<MpiException> firstLopsidedEdge(int[][] graph) {
    var balance = new TreeMap<Long, Integer>();
    long nodes = graph.length;
    for (int from = 0; from < nodes; from++) {
      for (int to : graph[from]) {
        balance.merge(from * nodes + to, 1, Integer::sum);
        balance.merge(to * nodes + from, -1, Integer::sum);
      }
    }
    return balance.entrySet().stream()
        .filter(edge -> edge.getValue() > 0)
        .findFirst()
        .map(
            edge ->
                TopologyErrors.lopsided(
                    (int) (edge.getKey() / nodes), (int) (edge.getKey() % nodes)));
  }

  int[] sources() {
    return sources;
  }

  int[] destinations() {
    return destinations;
  }

  /** Which block to send at this turn, so that messages to one rank match its receives in order. */
  int blockToSend(int turn) {
    return crossed ? turn ^ 1 : turn;
  }

  void checkUsable() {
    if (unusable != null) {
      throw unusable;
    }
  }
}
