package org.gamelan.request;

import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Operation;
import org.jspecify.annotations.Nullable;

/** An operation that is set up once and started many times. It is inactive until started. */
public class PersistentRequest extends Request implements AutoCloseable {
  private final Status withoutOperation;
  private @Nullable Supplier<@Nullable Operation> starter;

  /**
   * A request that runs {@code starter} on each start.
   *
   * @param starter returns the operation that it started, or null if there is nothing to wait for
   * @param withoutOperation the status in that second case
   * @hidden
   */
  @SuppressWarnings("exports")
  public PersistentRequest(
      Caller caller, String call, Supplier<@Nullable Operation> starter, Status withoutOperation) {
    super(caller, call);
    this.starter = starter;
    this.withoutOperation = withoutOperation;
  }

  /** Starts the operation, with what its buffer holds now ({@code MPI_Start}). */
  public final PersistentRequest start() {
    try {
      if (starter == null) {
        throw RequestErrors.freed();
      }
      if (!isReported()) {
        throw RequestErrors.stillActive();
      }
      collect();
      activate(starter.get(), withoutOperation);
      started();
      return this;
    } catch (MpiException e) {
      throw report("start", e);
    }
  }

  /**
   * Runs after each start.
   *
   * @hidden
   */
  protected void started() {}

  @Override
  public void free() {
    super.free();
    starter = null;
  }

  /** The same as {@link #free}. */
  @Override
  public final void close() {
    free();
  }
}
