package org.gamelan.communicator;

import java.util.function.Supplier;
import org.gamelan.endpoint.SendBuffer;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Task;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;

/**
 * The room for {@link SendMode#BUFFERED} sends of a rank, a session or one communicator. The
 * library holds the memory. A communicator with no buffer attached uses its session's, or else its
 * rank's, which has no limit until one is attached.
 */
public final class BufferedSends {
  /** The size of a buffer that grows as needed ({@code MPI_BUFFER_AUTOMATIC}). */
  public static final long AUTOMATIC = SendBuffer.AUTOMATIC;

  private final Caller caller;
  private final SendBuffer buffer;

  /**
   * A view of that buffer.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public BufferedSends(Caller caller, SendBuffer buffer) {
    this.caller = caller;
    this.buffer = buffer;
  }

  /**
   * Limits the bytes of the messages that have not left; a message takes just its packed size
   * ({@code MPI_Buffer_attach}, {@code MPI_Comm_attach_buffer}).
   */
  public void attach(long bytes) {
    try {
      buffer.attach(bytes);
    } catch (MpiException e) {
      throw caller.report("attach", e);
    }
  }

  /**
   * Waits for the messages to leave, removes the limit and returns it ({@code MPI_Buffer_detach},
   * {@code MPI_Comm_detach_buffer}).
   */
  public long detach() {
    return reporting("detach", buffer::detach);
  }

  /** Waits for the messages to leave ({@code MPI_Buffer_flush}, {@code MPI_Comm_flush_buffer}). */
  public void flush() {
    startFlush().await();
  }

  /** {@link #flush} without waiting ({@code MPI_Buffer_iflush}, {@code MPI_Comm_iflush_buffer}). */
  public Request startFlush() {
    return reporting(
        "flush",
        () -> {
          Task flush = buffer.flush();
          caller.engine().start(flush);
          return Request.of(caller, "flush", flush);
        });
  }

  private <T> T reporting(String call, Supplier<T> action) {
    try {
      return action.get();
    } catch (MpiException e) {
      throw caller.report(call, e);
    }
  }
}
