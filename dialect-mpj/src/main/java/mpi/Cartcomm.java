package mpi;

import org.gamelan.dialect.ParallelArrays;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;

/** A communicator whose ranks form a grid. */
public class Cartcomm extends Intracomm {
  Cartcomm() {}

  @Override
  public Object clone() throws MPIException {
    return duplicateAs(new Cartcomm());
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.CART;
  }

  /** {@code MPI_Cart_get}. */
  public CartParms Get() throws MPIException {
    return Errors.get(() -> new CartParms(topology()));
  }

  /** {@code MPI_Cart_rank}. */
  public int Rank(int[] coords) throws MPIException {
    return Errors.get(
        () -> topology().rankAt(ParallelArrays.firstOf("coordinates", coords, dimensions())));
  }

  /** {@code MPI_Cart_coords}. */
  public int[] Coords(int rank) throws MPIException {
    return Errors.get(() -> topology().coordinatesOf(rank));
  }

  /** {@code MPI_Cart_shift}. */
  public ShiftParms Shift(int direction, int disp) throws MPIException {
    return Errors.get(() -> new ShiftParms(topology().shift(direction, disp)));
  }

  /** {@code MPI_Cart_sub}. */
  public Cartcomm Sub(boolean[] remainDims) throws MPIException {
    return over(
        new Cartcomm(),
        Errors.get(() -> topology().subgrid(ParallelArrays.first(remainDims, dimensions()))));
  }

  /** {@code MPI_Cart_map}. */
  public int Map(int[] dims, boolean[] periods) throws MPIException {
    return Errors.get(() -> Cartesian.map(library(), ParallelArrays.grid(dims, periods)))
        .orElse(Numbers.UNDEFINED);
  }

  /** Fills in the entries that are 0, and keeps the others ({@code MPI_Dims_create}). */
  public static void Dims_create(int nnodes, int[] dims) throws MPIException {
    int[] sizes = Errors.get(() -> Grid.balanced(nnodes, dims)).sizes();
    System.arraycopy(sizes, 0, dims, 0, sizes.length);
  }

  private int dimensions() {
    return topology().grid().dimensions();
  }

  private Cartesian topology() {
    return (Cartesian) library();
  }
}
