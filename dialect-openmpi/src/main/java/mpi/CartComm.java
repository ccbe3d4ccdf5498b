package mpi;

import java.util.function.Function;
import org.gamelan.dialect.ParallelArrays;
import org.gamelan.topology.Cartesian;
import org.gamelan.topology.Grid;

/** A communicator whose ranks form a grid. */
public final class CartComm extends Intracomm {
  CartComm() {}

  @Override
  public CartComm clone() {
    return Errors.unchecked(this::dup);
  }

  @Override
  public CartComm dup() throws MPIException {
    return dupWithInfo(MPI.INFO_NULL);
  }

  @Override
  public CartComm iDup() throws MPIException {
    return startDuplicate(new CartComm());
  }

  @Override
  public CartComm dupWithInfo(Info info) throws MPIException {
    return duplicate(new CartComm(), info);
  }

  /** {@code MPI_Cart_get}. */
  public CartParms getTopo() throws MPIException {
    return onGrid(c -> new CartParms(c.grid(), c.coordinates()));
  }

  /** {@code MPI_Cart_rank}. */
  public int getRank(int[] coords) throws MPIException {
    return onGrid(
        c -> c.rankAt(ParallelArrays.firstOf("coordinates", coords, c.grid().dimensions())));
  }

  /** {@code MPI_Cart_coords}. */
  public int[] getCoords(int rank) throws MPIException {
    return onGrid(c -> c.coordinatesOf(rank));
  }

  /** {@code MPI_Cart_shift}. */
  public ShiftParms shift(int direction, int disp) throws MPIException {
    return new ShiftParms(onGrid(c -> c.shift(direction, disp)));
  }

  /** {@code MPI_Cart_sub}. */
  public CartComm sub(boolean[] remainDims) throws MPIException {
    int dimensions = getTopo().getDimCount();
    return create(
        new CartComm(), c -> ((Cartesian) c).subgrid(ParallelArrays.first(remainDims, dimensions)));
  }

  /** {@code MPI_Cart_map}. */
  public int map(int[] dims, boolean[] periods) throws MPIException {
    return get(c -> Cartesian.map(c, ParallelArrays.grid(dims, periods))).orElse(MPI.UNDEFINED);
  }

  /** Fills in the entries that are 0 ({@code MPI_Dims_create}). */
  public static void createDims(int nnodes, int[] dims) throws MPIException {
    System.arraycopy(
        Errors.get(() -> Grid.balanced(nnodes, dims).sizes()), 0, dims, 0, dims.length);
  }

  private <T> T onGrid(Function<Cartesian, T> call) throws MPIException {
    return get(c -> call.apply((Cartesian) c));
  }
}
