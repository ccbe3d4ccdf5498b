package org.gamelan.window.active;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.MessagingErrors;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Receive;
import org.gamelan.os.Raw;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Exposure;

/**
 * Receives the batches for one window, one at a time, on whichever thread polls: one of the user's
 * that is in an MPI call, or else the helper thread, which a waiting origin rings.
 */
public final class Server {
  private final Context context;
  private final Engine engine;
  private final Clerk clerk;
  private final MemorySegment inbox = Arena.ofAuto().allocate(Order.BATCH_BYTES, Raw.CACHE_LINE);
  private final Receive batch = new Receive();
  private final Runnable resume = this::resume;

  /** Whether the server waits for the clerk's data, and not for a batch. */
  private boolean awaitingData;

  private volatile boolean stopped;

  public Server(Context context, Exposure exposure, Control control) {
    this.context = context;
    this.engine = context.engine();
    this.clerk = new Clerk(context, exposure, control);
    batch.cursor.open(inbox, true);
  }

  public void start() {
    engine.whenDone(listen(), resume, false);
  }

  /** Call once no origin has anything left to send. */
  public void stop() {
    stopped = true;
    engine.cancel(batch);
  }

  private void resume() {
    try {
      Receive next;
      do {
        if (stopped) {
          return;
        }
        next = step();
      } while (next.isDone());
      engine.whenDone(next, resume, false);
      if (stopped) {
        engine.cancel(batch);
      }
    } catch (RuntimeException | Error e) {
      // The polling thread has nothing to do with this, and the origins would wait for ever.
      engine.fail(e instanceof MpiException known ? known : MessagingErrors.internal(e));
    }
  }

  /** Deals with what has arrived, and returns the started receive of what must come next. */
  private Receive step() {
    if (awaitingData) {
      awaitingData = false;
      clerk.dataArrived();
    } else if (clerk.serve(batch.source(), inbox.address(), batch.bytes())) {
      awaitingData = true;
      engine.start(clerk.data.from(context, batch.source(), Tags.DATA));
      return clerk.data;
    } else if (batch.detail() == Order.CONFIRM) {
      clerk.confirm();
    }
    return listen();
  }

  private Receive listen() {
    batch.cursor.seek(0);
    engine.start(batch.from(context, Ranks.ANY_SOURCE, Tags.BATCH));
    return batch;
  }
}
