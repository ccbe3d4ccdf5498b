package mpi;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An operation that is set up once and started many times. */
public class Prequest extends Request {
  private final Consumer<Request> starter;

  Prequest(Consumer<Request> starter) {
    this.starter = starter;
  }

  /** Starts the operation with what its array holds now ({@code MPI_Start}). */
  public void Start() throws MPIException {
    starter.accept(this);
  }

  /** Null entries are passed over ({@code MPI_Startall}). */
  public static void Startall(@Nullable Prequest[] requests) throws MPIException {
    for (Prequest each : requests) {
      if (each != null) {
        each.Start();
      }
    }
  }
}
