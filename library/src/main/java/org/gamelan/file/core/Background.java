package org.gamelan.file.core;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongSupplier;
import org.gamelan.error.MpiException;
import org.gamelan.file.transfer.Steps;
import org.gamelan.file.view.Payload;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Task;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * A read or write that a {@link Lane} carries out. No other thread may touch a confined buffer, so
 * the lane works on a copy, which the buffer's owner fills at the start or empties at the end.
 */
final class Background extends Task {
  private final Payload payload;
  private final boolean writing;
  private final @Nullable MemorySegment copy;
  private long moved;
  private @Nullable MpiException outcome;
  private volatile boolean over;

  Background(Engine engine, Payload payload, boolean writing) {
    this.payload = payload;
    this.writing = writing;
    copy = payload.owner() == null ? null : engine.heap().allocate(payload.bytes(), Arena.ofAuto());
    if (copy != null && writing) {
      payload.pack(copy);
    }
  }

  /** What the lane is to read or write. */
  Payload payload() {
    return copy == null ? payload : Payload.of(copy);
  }

  /** Starts the work, which returns the bytes of the file that it has moved. */
  Request start(Caller caller, String call, Lane lane, LongSupplier work) {
    caller.engine().start(this);
    lane.add(
        () -> {
          outcome = Steps.failureOf(() -> moved = work.getAsLong());
          over = true;
        });
    return new FileRequest(caller, call);
  }

  @Override
  public @Nullable Thread owner() {
    return copy == null || writing ? null : payload.owner();
  }

  @Override
  protected Step advance() {
    if (!over) {
      return Step.STUCK;
    } else if (outcome != null) {
      throw outcome;
    } else if (copy != null && !writing) {
      payload.unpack(copy.asSlice(0, moved));
    }
    return Step.FINISHED;
  }

  private final class FileRequest extends Request {
    FileRequest(Caller caller, String call) {
      super(caller, call);
      activate(Background.this, Status.EMPTY);
    }

    @Override
    protected Status statusOf(Operation done) {
      return done.failure() == null ? payload.status(moved) : Status.EMPTY;
    }
  }
}
