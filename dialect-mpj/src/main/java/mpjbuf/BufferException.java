package mpjbuf;

/** What MPJ's buffers declare. Gamelan reports their errors as {@code mpi.MPIException}. */
public class BufferException extends Exception {
  private static final long serialVersionUID = 1;

  public BufferException() {}

  public BufferException(String message) {
    super(message);
  }

  public BufferException(String message, Throwable cause) {
    super(message, cause);
  }
}
