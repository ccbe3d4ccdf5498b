package mpi;

import org.gamelan.communicator.SplitType;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.DistributedGraph;
import org.gamelan.topology.Graph;
import org.jspecify.annotations.Nullable;

/**
 * A communicator within one group. A rank that a call leaves out gets a communicator whose {@link
 * #isNull} is true. Topologies keep the ranks in their order.
 */
public class Intracomm extends IntracommJobs {
  Intracomm() {}

  @Override
  public Intracomm clone() {
    return Errors.unchecked(this::dup);
  }

  @Override
  public Intracomm dup() throws MPIException {
    return dupWithInfo(MPI.INFO_NULL);
  }

  @Override
  public Intracomm iDup() throws MPIException {
    return startDuplicate(new Intracomm());
  }

  @Override
  public Intracomm dupWithInfo(Info info) throws MPIException {
    return duplicate(new Intracomm(), info);
  }

  /** A colour of {@code MPI.UNDEFINED} leaves this rank out ({@code MPI_Comm_split}). */
  public final Intracomm split(int colour, int key) throws MPIException {
    return createIfMember(new Intracomm(), c -> c.splitIf(colour != MPI.UNDEFINED, colour, key));
  }

  /** {@code MPI_Comm_split_type}. */
  public final Intracomm splitType(int splitType, int key, Info info) throws MPIException {
    return createIfMember(
        new Intracomm(), c -> c.splitType(splitType(splitType), key, Info.library(info)));
  }

  private static SplitType splitType(int type) {
    if (type != TYPE_SHARED && type != MPI.UNDEFINED) {
      throw DialectErrors.splitType(type);
    }
    return type == TYPE_SHARED ? SplitType.SHARED : SplitType.NONE;
  }

  /** {@code MPI_Comm_create}. */
  public final Intracomm create(Group group) throws MPIException {
    return createIfMember(new Intracomm(), c -> c.create(Group.library(group)));
  }

  /** {@code MPI_Comm_create_group}. */
  public final Intracomm createGroup(Group group, int tag) throws MPIException {
    return createIfMember(new Intracomm(), c -> c.createGroup(Group.library(group), tag));
  }

  /** {@code MPI_Cart_create}. */
  public final CartComm createCart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    return createIfMember(
        new CartComm(), c -> Cartesian.createOnFirst(c, ParallelArrays.grid(dims, periods)));
  }

  /** {@code MPI_Graph_create}. */
  public final GraphComm createGraph(int[] index, int[] edges, boolean reorder)
      throws MPIException {
    return createIfMember(
        new GraphComm(), c -> Graph.createOnFirst(c, ParallelArrays.neighborLists(index, edges)));
  }

  /** {@code MPI_Dist_graph_create}. */
  public final GraphComm createDistGraph(
      int[] sources,
      int[] degrees,
      int[] destinations,
      int @Nullable [] weights,
      Info info,
      boolean reorder)
      throws MPIException {
    return create(
        new GraphComm(),
        c -> {
          var edges = Shapes.edges(sources, degrees, destinations, weights);
          return weights == null
              ? DistributedGraph.create(c, edges)
              : DistributedGraph.createWeighted(c, edges);
        });
  }

  /** {@code MPI_Dist_graph_create} with {@code MPI_UNWEIGHTED}. */
  public final GraphComm createDistGraph(
      int[] sources, int[] degrees, int[] destinations, Info info, boolean reorder)
      throws MPIException {
    return createDistGraph(sources, degrees, destinations, null, info, reorder);
  }

  /** {@code MPI_Dist_graph_create_adjacent}. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources,
      int @Nullable [] sourceWeights,
      int[] destinations,
      int @Nullable [] destWeights,
      Info info,
      boolean reorder)
      throws MPIException {
    return create(
        new GraphComm(),
        c ->
            DistributedGraph.createAdjacent(
                c,
                sources,
                Shapes.weights(sourceWeights, sources.length),
                destinations,
                Shapes.weights(destWeights, destinations.length)));
  }

  /** {@code MPI_Dist_graph_create_adjacent} with {@code MPI_UNWEIGHTED}. */
  public final GraphComm createDistGraphAdjacent(
      int[] sources, int[] destinations, Info info, boolean reorder) throws MPIException {
    return createDistGraphAdjacent(sources, null, destinations, null, info, reorder);
  }
}
