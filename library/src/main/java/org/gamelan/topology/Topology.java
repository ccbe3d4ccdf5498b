package org.gamelan.topology;

import java.util.Optional;
import java.util.stream.IntStream;
import org.gamelan.communicator.CollectiveCalls;
import org.gamelan.communicator.Communicator;
import org.gamelan.members.Blueprint;
import org.gamelan.members.Members;

/**
 * A communicator whose ranks have neighbours (MPI 5.0, chapter 8). Ranks keep the numbers that they
 * had.
 */
public abstract sealed class Topology extends Communicator
    permits Cartesian, Graph, DistributedGraph {
  private final Adjacency adjacency;
  private final NeighborExchange exchange;

  Topology(Communicator parent, Blueprint blueprint, Adjacency adjacency) {
    super(parent, blueprint);
    this.adjacency = adjacency;
    this.exchange = new NeighborExchange(adjacency);
  }

  /**
   * The ranks that this one receives from, in the order of a receive buffer's blocks ({@code
   * MPI_Dist_graph_neighbors}).
   */
  public final int[] sources() {
    return adjacency.sources().clone();
  }

  /**
   * The ranks that this one sends to, in the order of a send buffer's blocks ({@code
   * MPI_Dist_graph_neighbors}).
   */
  public final int[] destinations() {
    return adjacency.destinations().clone();
  }

  /** The blocking collectives among neighbours. */
  public final Neighborhood<Void> neighbors() {
    return neighbors(this);
  }

  /**
   * The collectives among neighbours in another form.
   *
   * @param form this communicator's {@link #nonblocking()}, {@link #requests()} or {@link
   *     #persistent()}
   */
  public final <R> Neighborhood<R> neighbors(CollectiveCalls<R> form) {
    if (form.collectives().team() != members().team()) {
      throw endpoint().report("neighbors", TopologyErrors.foreignForm());
    }
    return new Neighborhood<>(form.collectives(), exchange);
  }

  final Adjacency adjacency() {
    return adjacency;
  }

  /**
   * Settles on a communicator of the first ranks, once all have been seen to give the same
   * topology.
   *
   * @param everyRank whether it is a mistake to leave any out
   */
  static Optional<Blueprint> onFirstRanks(Members parent, Shape shape, boolean everyRank) {
    parent.checkOneGroup();
    long id = parent.nextId();
    if (!parent.allSame(shape.fingerprint())) {
      throw TopologyErrors.shapesDiffer(shape.description().get());
    }
    int size = parent.group().size();
    shape.checkFits(size);
    if (everyRank && shape.ranks() < size) {
      throw TopologyErrors.leavesRanksOut(shape.description().get(), shape.ranks(), size);
    }
    return parent.rank() < shape.ranks()
        ? Optional.of(
            Blueprint.of(id, parent.group().include(IntStream.range(0, shape.ranks()).toArray())))
        : Optional.empty();
  }

  /**
   * The communicator itself, if it has a topology; its class says which ({@code MPI_Topo_test}).
   */
  public static Optional<Topology> of(Communicator communicator) {
    return communicator instanceof Topology topology ? Optional.of(topology) : Optional.empty();
  }
}
