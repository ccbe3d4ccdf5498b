package mpi;

import org.gamelan.error.MpiException;

/** An object with an error handler of its own. */
abstract class Handled {
  volatile Errhandler handler = Errhandler.FATAL;

  /** Ends the job, or returns what to throw. */
  MPIException raise(MpiException error) {
    return Errors.raise(error, handler);
  }
}
