package org.gamelan.window.active;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Listener;
import org.gamelan.messaging.MessagingErrors;
import org.gamelan.messaging.Ranks;
import org.gamelan.os.Raw;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Exposure;
import org.jspecify.annotations.Nullable;

/**
 * Receives the batches for one window, one at a time, on whichever thread polls: one of the user's
 * that is in an MPI call, or else the helper thread, which a waiting origin rings.
 */
public final class Server {
  private final Context context;
  private final Engine engine;
  private final Clerk clerk;
  private final MemorySegment inbox = Arena.ofAuto().allocate(Order.BATCH_BYTES, Raw.CACHE_LINE);
  private final Listener batch = new Listener(this::resume);
  private final LongData data;
  private final RollCall rollCall;
  private final @Nullable Desks desks;

  /** Whether the server waits for the data that follows a batch. */
  private boolean awaitingData;

  private volatile boolean stopped;

  /** The ranks' desks start at that address, unless it is 0. */
  public Server(Context context, Exposure exposure, Control control, long deskAddress) {
    this.context = context;
    this.engine = context.engine();
    this.data = new LongData(control, this::resume);
    this.rollCall = new RollCall(context);
    this.clerk = new Clerk(context, exposure, control, data);
    this.desks = deskAddress == 0 ? null : new Desks(context, deskAddress, clerk.colleague());
    batch.cursor.open(inbox, true);
  }

  public RollCall rollCall() {
    return rollCall;
  }

  public void start() {
    if (engine.listen(nextBatch())) {
      resume();
    }
  }

  /** Call once no origin has anything left to send. */
  public void stop() {
    stopped = true;
    if (desks != null) {
      desks.stop();
    }
    engine.cancel(batch);
  }

  private void resume() {
    try {
      boolean arrived = true;
      while (arrived && !stopped) {
        arrived = engine.listen(step());
      }
      if (stopped && !arrived) {
        engine.cancel(batch);
      }
    } catch (RuntimeException | Error e) {
      // The polling thread has nothing to do with this, and the origins would wait for ever.
      engine.fail(e instanceof MpiException known ? known : MessagingErrors.internal(e));
    }
  }

  /** Deals with what has arrived, and returns the listener for what must come next. */
  private Listener step() {
    if (awaitingData) {
      awaitingData = false;
      clerk.dataArrived();
    } else if (clerk.serve(batch.source(), inbox.address(), batch.bytes())) {
      awaitingData = true;
      data.from(context, batch.source(), Tags.DATA);
      return data;
    } else {
      conclude(batch.source(), batch.detail());
    }
    return nextBatch();
  }

  private void conclude(int origin, int detail) {
    switch (detail) {
      case 0 -> {}
      case Order.CONFIRM -> clerk.confirm();
      case Order.REMIND -> {
        Objects.requireNonNull(desks).remind(origin);
        clerk.confirm();
      }
      default -> {
        rollCall.hear(origin, detail);
        return;
      }
    }
    if (desks != null) {
      desks.served(origin);
    }
  }

  private Listener nextBatch() {
    batch.cursor.seek(0);
    batch.from(context, Ranks.ANY_SOURCE, rollCall.tag());
    return batch;
  }
}
