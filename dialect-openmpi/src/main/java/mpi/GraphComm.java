package mpi;

import org.gamelan.communicator.Communicator;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.topology.DistributedGraph;
import org.gamelan.topology.Graph;

/** A communicator whose ranks form a graph, known to all or distributed. */
public final class GraphComm extends Intracomm {
  GraphComm() {}

  @Override
  public GraphComm clone() {
    return Errors.unchecked(this::dup);
  }

  @Override
  public GraphComm dup() throws MPIException {
    return dupWithInfo(MPI.INFO_NULL);
  }

  @Override
  public GraphComm iDup() throws MPIException {
    return startDuplicate(new GraphComm());
  }

  @Override
  public GraphComm dupWithInfo(Info info) throws MPIException {
    return duplicate(new GraphComm(), info);
  }

  /** {@code MPI_Graph_get}. */
  public GraphParms getDims() throws MPIException {
    return new GraphParms(get(c -> whole(c).neighborLists()));
  }

  /** {@code MPI_Graph_neighbors}. */
  public int[] getNeighbors(int rank) throws MPIException {
    return get(c -> whole(c).neighborsOf(rank));
  }

  /** {@code MPI_Dist_graph_neighbors}. */
  public DistGraphNeighbors getDistGraphNeighbors() throws MPIException {
    return new DistGraphNeighbors(get(GraphComm::distributed));
  }

  /** {@code MPI_Graph_map}. */
  public int map(int[] index, int[] edges) throws MPIException {
    return get(c -> Graph.map(c, ParallelArrays.neighborLists(index, edges))).orElse(MPI.UNDEFINED);
  }

  private static Graph whole(Communicator c) {
    if (c instanceof Graph graph) {
      return graph;
    }
    throw DialectErrors.wrongTopology("graph that every rank knows", "createGraph");
  }

  private static DistributedGraph distributed(Communicator c) {
    if (c instanceof DistributedGraph graph) {
      return graph;
    }
    throw DialectErrors.wrongTopology("distributed graph", "createDistGraph");
  }
}
