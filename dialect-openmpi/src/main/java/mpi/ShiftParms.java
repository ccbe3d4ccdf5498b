package mpi;

import org.gamelan.topology.Cartesian;

/** The two neighbours along a dimension; {@code MPI.PROC_NULL} past an edge. */
public final class ShiftParms {
  private final Cartesian.Shift shift;

  ShiftParms(Cartesian.Shift shift) {
    this.shift = shift;
  }

  public int getRankSource() {
    return Numbers.rankFromLibrary(shift.source());
  }

  public int getRankDest() {
    return Numbers.rankFromLibrary(shift.destination());
  }
}
