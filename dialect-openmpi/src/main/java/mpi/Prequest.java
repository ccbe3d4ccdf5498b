package mpi;

import org.gamelan.error.MpiException;
import org.gamelan.request.PersistentRequest;

/** An operation that is set up once and started many times. */
public final class Prequest extends Request {
  private final PersistentRequest persistent;

  Prequest(PersistentRequest persistent, Handled owner) {
    super(persistent, owner);
    this.persistent = persistent;
  }

  /** {@code MPI_Start}. */
  public void start() throws MPIException {
    try {
      persistent.start();
    } catch (MpiException e) {
      throw owner.raise(e);
    }
  }

  /** {@code MPI_Startall}. */
  public static void startAll(Prequest[] requests) throws MPIException {
    for (Prequest each : requests) {
      each.start();
    }
  }
}
