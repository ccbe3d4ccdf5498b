package mpi;

import org.gamelan.topology.Cartesian;

/** A grid, and this rank's place in it. */
public class CartParms {
  public int[] dims;
  public boolean[] periods;
  public int[] coords;

  CartParms(Cartesian topology) {
    dims = topology.grid().sizes();
    coords = topology.coordinates();
    periods = new boolean[dims.length];
    for (int i = 0; i < periods.length; i++) {
      periods[i] = topology.grid().isPeriodic(i);
    }
  }
}
