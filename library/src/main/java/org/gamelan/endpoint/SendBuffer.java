package org.gamelan.endpoint;

import java.util.concurrent.atomic.AtomicLong;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;

/**
 * The room for buffered sends. Messages are copied to memory of the library's, so a user's buffer
 * is just a limit; with none attached there is no limit.
 */
public final class SendBuffer {
  /** The capacity of a buffer that grows as needed ({@code MPI_BUFFER_AUTOMATIC}). */
  public static final long AUTOMATIC = Long.MAX_VALUE;

  private static final long DETACHED = -1;

  private final Engine engine;
  private final AtomicLong capacity = new AtomicLong(DETACHED);
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong messages = new AtomicLong();

  SendBuffer(Engine engine) {
    this.engine = engine;
  }

  public void attach(long bytes) {
    if (bytes < 0) {
      throw EndpointErrors.negativeBuffer(bytes);
    }
    if (!capacity.compareAndSet(DETACHED, bytes)) {
      throw EndpointErrors.bufferAttached();
    }
  }

  /** Waits for the messages to leave, and returns the capacity: 0 if nothing was attached. */
  public long detach() {
    engine.run(flush());
    return Math.max(0, capacity.getAndSet(DETACHED));
  }

  boolean isAttached() {
    return capacity.get() != DETACHED;
  }

  /** A task that ends once no message is in the buffer. */
  public Task flush() {
    return new Task() {
      @Override
      protected Step advance() {
        return messages.get() == 0 ? Step.FINISHED : Step.STUCK;
      }
    };
  }

  /** Sends a copy of what the cursor holds. */
  void send(Cursor data, Endpoint endpoint, int destination, int tag) {
    long bytes = data.size();
    reserve(bytes);
    var copy = new Send();
    try {
      engine.start(Exchanges.copyOf(data, copy, endpoint, destination, tag));
    } catch (MpiException | OutOfMemoryError e) {
      release(bytes);
      throw e;
    }
    engine.whenDone(copy, () -> release(bytes), false);
  }

  private void reserve(long bytes) {
    long limit = isAttached() ? capacity.get() : AUTOMATIC;
    if (used.get() + bytes > limit) {
      engine.progress();
    }
    long inUse = used.getAndAdd(bytes);
    if (inUse + bytes > limit) {
      used.addAndGet(-bytes);
      throw EndpointErrors.bufferFull(bytes, inUse, limit);
    }
    messages.incrementAndGet();
  }

  private void release(long bytes) {
    used.addAndGet(-bytes);
    messages.decrementAndGet();
  }
}
