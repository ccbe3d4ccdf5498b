package mpi;

import java.util.Objects;
import org.gamelan.topology.Grid;

/** A grid, and this rank's place in it. */
public final class CartParms {
  private final Grid grid;
  private final int[] coordinates;

  CartParms(Grid grid, int[] coordinates) {
    this.grid = grid;
    this.coordinates = coordinates;
  }

  public int getDimCount() {
    return grid.dimensions();
  }

  public int getDim(int i) {
    return grid.size(Objects.checkIndex(i, getDimCount()));
  }

  public boolean getPeriod(int i) {
    return grid.isPeriodic(Objects.checkIndex(i, getDimCount()));
  }

  public int getCoord(int i) {
    return coordinates[i];
  }
}
