package mpi;

import java.util.Arrays;
import java.util.Optional;
import org.gamelan.communicator.Communicator;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Graph;
import org.jspecify.annotations.Nullable;

/** A communicator within one group. Topologies keep the ranks in their order. */
public class Intracomm extends CommReductions {
  Intracomm() {}

  /** {@code MPI_Comm_compare}. */
  public static int Compare(Comm comm1, Comm comm2) throws MPIException {
    return Comm.Compare(comm1, comm2);
  }

  @Override
  public Object clone() throws MPIException {
    return duplicateAs(new Intracomm());
  }

  /** As in MPJ, every int is a colour, {@code MPI.UNDEFINED} too ({@code MPI_Comm_split}). */
  public Intracomm Split(int color, int key) throws MPIException {
    return over(new Intracomm(), Errors.get(() -> library().split(firstRankWith(color), key)));
  }

  private int firstRankWith(int color) {
    int[] colors = new int[Size()];
    library().allgather(new int[] {color}, colors);
    return Arrays.stream(colors).boxed().toList().indexOf(color);
  }

  /**
   * A rank outside the group gets a communicator whose {@code Rank} is {@code MPI.UNDEFINED}
   * ({@code MPI_Comm_create}).
   */
  public Intracomm Create(Group group) throws MPIException {
    Optional<Communicator> made = Errors.get(() -> library().create(Group.library(group)));
    var comm = new Intracomm();
    if (made.isPresent()) {
      comm.attach(made.get());
    } else {
      comm.leaveOutOf(group);
    }
    return comm;
  }

  /** Null at the ranks beyond the grid ({@code MPI_Cart_create}). */
  public @Nullable Cartcomm Create_cart(int[] dims, boolean[] periods, boolean reorder)
      throws MPIException {
    return Errors.get(() -> Cartesian.createOnFirst(library(), ParallelArrays.grid(dims, periods)))
        .map(made -> over(new Cartcomm(), made))
        .orElse(null);
  }

  /** Null at the ranks beyond the graph ({@code MPI_Graph_create}). */
  public @Nullable Graphcomm Create_graph(int[] index, int[] edges, boolean reorder) {
    return Errors.get(
            () -> Graph.createOnFirst(library(), ParallelArrays.neighborLists(index, edges)))
        .map(made -> over(new Graphcomm(), made))
        .orElse(null);
  }
}
