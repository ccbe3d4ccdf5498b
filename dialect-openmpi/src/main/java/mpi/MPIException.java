package mpi;

import org.jspecify.annotations.Nullable;

/** A failed call. Its message names the error class, the rank, the call, the cause and a fix. */
public final class MPIException extends Exception {
  private static final long serialVersionUID = 1;

  private final int errorClass;

  /** A program's own error, of class {@code ERR_OTHER}. */
  public MPIException(@Nullable String message) {
    this(MPI.ERR_OTHER, message, null);
  }

  /** A program's own error, of class {@code ERR_OTHER}. */
  public MPIException(Throwable cause) {
    this(MPI.ERR_OTHER, String.valueOf(cause), cause);
  }

  MPIException(int errorClass, @Nullable String message, @Nullable Throwable cause) {
    super(message);
    this.errorClass = errorClass;
    if (cause != null) {
      initCause(cause);
    }
  }

  /** The same as the class: there are no finer codes. */
  public int getErrorCode() {
    return errorClass;
  }

  /** One of the {@code MPI.ERR_} constants ({@code MPI_Error_class}). */
  public int getErrorClass() {
    return errorClass;
  }
}
