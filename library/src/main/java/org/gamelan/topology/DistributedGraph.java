package org.gamelan.topology;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.gamelan.communicator.Communicator;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;
import org.jspecify.annotations.Nullable;

/**
 * A communicator whose ranks form a directed graph, of which each knows only its own edges. {@link
 * #sources}, {@link #destinations} and the weights stand for {@code MPI_Dist_graph_neighbors} and
 * {@code MPI_Dist_graph_neighbors_count}. Loops and repeated edges are allowed.
 */
public final class DistributedGraph extends Topology {
  /** An edge from one rank to another, whose weight is 0 or more. */
  public record Edge(int source, int destination, int weight) {
    /** An edge of weight 1. */
    public Edge(int source, int destination) {
      this(source, destination, 1);
    }
  }

  private final LocalEdges edges;

  private DistributedGraph(Communicator parent, Blueprint blueprint, LocalEdges edges) {
    super(parent, blueprint, Adjacency.of(edges.sources(), edges.destinations()));
    this.edges = edges;
  }

  /**
   * Each rank lists its own edges, so every edge is listed at both ends. Collective: one short
   * allreduce checks that the ends agree ({@code MPI_Dist_graph_create_adjacent}).
   */
  public static DistributedGraph createAdjacent(
      Communicator parent, int[] sources, int[] destinations) {
    return createAdjacent(parent, sources, null, destinations, null);
  }

  /** Like {@link #createAdjacent(Communicator, int[], int[])}, with weights, or null for none. */
  public static DistributedGraph createAdjacent(
      Communicator parent,
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destinationWeights) {
    return create(
        parent,
        all -> LocalEdges.given(all, sources, sourceWeights, destinations, destinationWeights));
  }

  /**
   * Each edge is listed once, by any rank. Collective: an all-to-all takes each to its two ends. A
   * rank's edges are ordered by who listed them, and then as listed ({@code
   * MPI_Dist_graph_create}).
   */
  public static DistributedGraph create(Communicator parent, List<Edge> edges) {
    return create(parent, all -> LocalEdges.delivered(all, edges, false));
  }

  /**
   * Like {@link #create(Communicator, List)}, and keeps the weights ({@code
   * MPI_Dist_graph_create}).
   */
  public static DistributedGraph createWeighted(Communicator parent, List<Edge> edges) {
    return create(parent, all -> LocalEdges.delivered(all, edges, true));
  }

  private static DistributedGraph create(Communicator parent, Function<Members, LocalEdges> edges) {
    return parent
        .members()
        .call(
            "DistributedGraph.create",
            all -> {
              all.checkOneGroup();
              LocalEdges own = edges.apply(all);
              return new DistributedGraph(parent, all.nextDuplicate(), own);
            });
  }

  /**
   * The weight of the edge from each of {@link #sources}, if the graph has weights ({@code
   * MPI_Dist_graph_neighbors}).
   */
  public Optional<int[]> sourceWeights() {
    return Optional.ofNullable(edges.sourceWeights()).map(int[]::clone);
  }

  /**
   * The weight of the edge to each of {@link #destinations}, if the graph has weights ({@code
   * MPI_Dist_graph_neighbors}).
   */
  public Optional<int[]> destinationWeights() {
    return Optional.ofNullable(edges.destinationWeights()).map(int[]::clone);
  }

  @Override
  public DistributedGraph duplicate() {
    return duplicate(Info.NONE);
  }

  @Override
  public DistributedGraph duplicate(Info hints) {
    return (DistributedGraph) super.duplicate(hints);
  }

  @Override
  @SuppressWarnings("exports")
  protected Communicator alike(Blueprint blueprint) {
    return new DistributedGraph(this, blueprint, edges);
  }
}
