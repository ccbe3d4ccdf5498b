package mpjdev;

import mpjbuf.Type;
import org.jspecify.annotations.Nullable;

/** The fields of {@code mpi.Status}. */
public class Status {
  /** The sender's rank. */
  public int source = -1;

  /** The message's tag. */
  public int tag;

  /** The request's place in the array that was given to a wait or a test. */
  public int index;

  /** The items of the receive's datatype; after a probe, the elements. */
  public int count;

  /** The length of the message. */
  public int countInBytes;

  /** The array elements that the message holds. */
  public int numEls;

  /** The kind of those elements; null if nothing was received. */
  public @Nullable Type type;

  public Status() {}
}
