package mpi;

import org.gamelan.dialect.ParallelArrays;
import org.gamelan.topology.Graph;

/** A communicator whose ranks form a graph. */
public class Graphcomm extends Intracomm {
  Graphcomm() {}

  @Override
  public Object clone() throws MPIException {
    return duplicateAs(new Graphcomm());
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.GRAPH;
  }

  /** {@code MPI_Graph_get}. */
  public GraphParms Get() throws MPIException {
    int[][] lists = Errors.get(() -> topology().neighborLists());
    var graph = new GraphParms();
    graph.index = ParallelArrays.index(lists);
    graph.edges = ParallelArrays.edges(lists);
    return graph;
  }

  /** {@code MPI_Graph_neighbors}. */
  public int[] Neighbours(int rank) throws MPIException {
    return Errors.get(() -> topology().neighborsOf(rank));
  }

  /** {@code MPI_Graph_map}. */
  public int Map(int[] index, int[] edges) throws MPIException {
    return Errors.get(() -> Graph.map(library(), ParallelArrays.neighborLists(index, edges)))
        .orElse(Numbers.UNDEFINED);
  }

  private Graph topology() {
    return (Graph) library();
  }
}
