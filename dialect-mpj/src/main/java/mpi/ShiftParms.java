package mpi;

import org.gamelan.topology.Cartesian;

/** The neighbours in a shift; {@code MPI.PROC_NULL} beyond an edge. */
public class ShiftParms {
  public int rank_source;
  public int rank_dest;

  ShiftParms(Cartesian.Shift shift) {
    rank_source = Numbers.fromLibrary(shift.source());
    rank_dest = Numbers.fromLibrary(shift.destination());
  }
}
