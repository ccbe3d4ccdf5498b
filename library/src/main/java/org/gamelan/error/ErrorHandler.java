package org.gamelan.error;

/**
 * What happens first when a call fails ({@code MPI_Comm_create_errhandler} and its siblings). If
 * the handler returns, the call throws the error.
 */
@FunctionalInterface
public interface ErrorHandler {
  /** The call just throws ({@code MPI_ERRORS_RETURN}). This is the default. */
  ErrorHandler THROW = Predefined.THROW;

  /** The job ends ({@code MPI_ERRORS_ARE_FATAL}). */
  ErrorHandler FATAL = Predefined.FATAL;

  /** The source's ranks end, and with them the job ({@code MPI_ERRORS_ABORT}). */
  ErrorHandler ABORT = Predefined.ABORT;

  /** Runs on the thread that made the call, or that completes its request. */
  void handle(ErrorSource source, MpiException error);
}
