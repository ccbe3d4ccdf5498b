package mpi;

import mpjdev.MPJDevException;

/** The failure of a call. The message gives the error class, the cause and the way out. */
public class MPIException extends MPJDevException {
  private static final long serialVersionUID = 1;

  public MPIException() {}

  public MPIException(String message) {
    super(message);
  }

  public MPIException(Throwable cause) {
    super(cause);
  }
}
