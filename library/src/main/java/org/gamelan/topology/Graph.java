package org.gamelan.topology;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalInt;
import org.gamelan.communicator.Communicator;
import org.gamelan.info.Info;
import org.gamelan.members.Blueprint;

/**
 * A communicator whose ranks form a graph that each knows whole. It is given as one list of
 * neighbours for each rank; a list may hold the rank itself, and repeats. For many ranks, or edges
 * that lead one way, use a {@link DistributedGraph}.
 */
public final class Graph extends Topology {
  private final int[][] lists;

  private Graph(Communicator parent, Blueprint blueprint, int[][] lists, Adjacency adjacency) {
    super(parent, blueprint, adjacency);
    this.lists = lists;
  }

  /** Connects all the ranks, with one list for each. Collective ({@code MPI_Graph_create}). */
  public static Graph create(Communicator parent, int[][] neighbors) {
    return create(parent, neighbors, true).orElseThrow();
  }

  /**
   * Like {@link #create}, but ranks beyond the last list get nothing ({@code MPI_Graph_create}).
   */
  public static Optional<Graph> createOnFirst(Communicator parent, int[][] neighbors) {
    return create(parent, neighbors, false);
  }

  private static Optional<Graph> create(Communicator parent, int[][] neighbors, boolean everyRank) {
    int[][] lists = copy(neighbors);
    return parent
        .members()
        .call("Graph.create", all -> onFirstRanks(all, checked(lists), everyRank))
        .map(made -> new Graph(parent, made, lists, Adjacency.of(lists, made.rank())));
  }

  /** The rank that the caller would have in a graph ({@code MPI_Graph_map}). */
  public static OptionalInt map(Communicator parent, int[][] neighbors) {
    return parent.members().call("Graph.map", all -> checked(neighbors).place(all));
  }

  private static Shape checked(int[][] lists) {
    for (int from = 0; from < lists.length; from++) {
      for (int to : lists[from]) {
        TopologyErrors.checkEdge(from, to, lists.length);
      }
    }
    return Shape.of(lists);
  }

  private static int[][] copy(int[][] lists) {
    return Arrays.stream(lists).map(int[]::clone).toArray(int[][]::new);
  }

  /** Every rank's neighbours ({@code MPI_Graph_get}). */
  public int[][] neighborLists() {
    return copy(lists);
  }

  /** The total length of the lists; there is one for each rank ({@code MPI_Graphdims_get}). */
  public long edgeCount() {
    return Arrays.stream(lists).mapToLong(list -> list.length).sum();
  }

  /** A rank's neighbours ({@code MPI_Graph_neighbors}, {@code MPI_Graph_neighbors_count}). */
  public int[] neighborsOf(int rank) {
    return members()
        .call(
            "neighborsOf",
            _ -> {
              TopologyErrors.checkRank(rank, lists.length);
              return lists[rank].clone();
            });
  }

  @Override
  public Graph duplicate() {
    return duplicate(Info.NONE);
  }

  @Override
  public Graph duplicate(Info hints) {
    return (Graph) super.duplicate(hints);
  }

  @Override
  @SuppressWarnings("exports")
  protected Communicator alike(Blueprint blueprint) {
    return new Graph(this, blueprint, lists, adjacency());
  }
}
