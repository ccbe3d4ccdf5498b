package org.gamelan.error;

/** Something with an error handler: a communicator, a window, a file or a session. */
public interface ErrorSource {
  /** The handler in force ({@code MPI_Comm_get_errhandler} and its siblings). */
  ErrorHandler errorHandler();

  /** Replaces the handler ({@code MPI_Comm_set_errhandler} and its siblings). */
  void setErrorHandler(ErrorHandler handler);

  /** Runs the handler, and throws nothing itself ({@code MPI_Comm_call_errhandler}). */
  default void callErrorHandler(MpiException error) {
    errorHandler().handle(this, error);
  }

  /**
   * Ends the whole job with that exit status ({@code MPI_Abort}). Where ranks are threads, it
   * throws here and in every call of the others.
   */
  void abort(int status, String reason);
}
