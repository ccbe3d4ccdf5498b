package org.gamelan.request;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.DormantTask;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Operation;
import org.jspecify.annotations.Nullable;

/**
 * A request for work that the program does itself, so that one wait can cover that work and
 * messages (MPI 5.0, section 13.2). Any thread calls {@link #complete} when the work is over.
 */
public final class GeneralizedRequest extends Request {
  private static final String CALL = "generalized request";

  /** What the request asks of the work. An exception from it fails the call that asked. */
  @FunctionalInterface
  public interface Work {
    /** How the work ended. It is asked after {@link #complete}, and may be asked again. */
    Status status();

    /**
     * Runs once, when the work is complete and the request has been waited for or freed, or its
     * future is about to complete.
     */
    default void free() {}

    /** The request has been cancelled. The status should say whether that had any effect. */
    default void cancel(boolean complete) {}
  }

  private static final class Signal extends DormantTask {
    Signal(Engine engine) {
      super(engine);
    }

    @Override
    protected Step advance() {
      return Step.FINISHED;
    }
  }

  private final Work work;
  private final Signal signal;
  private final AtomicBoolean completed = new AtomicBoolean();

  /** The work and the request each count down when they are through. */
  private final AtomicInteger holders = new AtomicInteger(2);

  /** A future and a wait may both report the end, on two threads. */
  private final Object reporting = new Object();

  /** The status that has been reported. The work is freed then, and is asked nothing more. */
  private volatile @Nullable Status reported;

  /**
   * An active request.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public GeneralizedRequest(Caller caller, Work work) {
    super(caller, CALL);
    this.work = Objects.requireNonNull(work, "work");
    signal = new Signal(caller.engine());
    signal.beginDormant();
    activate(signal, Status.EMPTY);
  }

  /** Says that the work is over, and wakes whoever waits ({@code MPI_Grequest_complete}). */
  public void complete() {
    if (!completed.compareAndSet(false, true)) {
      throw report("complete", RequestErrors.completedTwice());
    }
    MpiException failure = letGo();
    signal.wake();
    throwIfFailed("complete", failure);
  }

  @Override
  public void cancel() {
    if (isActive() && reported == null) {
      throwIfFailed("cancel", attempt(() -> work.cancel(completed.get())));
    }
  }

  @Override
  public void free() {
    if (isActive()) {
      super.free();
      // A future still needs the status, and lets go itself.
      throwIfFailed("free", hasFuture() ? null : letGo());
    }
  }

  @Override
  @SuppressWarnings("exports")
  protected Status statusOf(Operation done) {
    synchronized (reporting) {
      try {
        return reported != null ? reported : Objects.requireNonNull(work.status(), "the status");
      } catch (RuntimeException e) {
        return Status.EMPTY.withError(RequestErrors.workThrew(e));
      }
    }
  }

  @Override
  Status collected(Status outcome) {
    synchronized (reporting) {
      if (reported == null) {
        MpiException failure = letGo();
        reported =
            failure == null || outcome.failure() != null ? outcome : outcome.withError(failure);
      }
      return reported;
    }
  }

  private @Nullable MpiException letGo() {
    return holders.decrementAndGet() == 0 ? attempt(work::free) : null;
  }

  private static @Nullable MpiException attempt(Runnable callback) {
    try {
      callback.run();
      return null;
    } catch (RuntimeException e) {
      return RequestErrors.workThrew(e);
    }
  }

  private void throwIfFailed(String call, @Nullable MpiException failure) {
    if (failure != null) {
      throw report(call, failure);
    }
  }
}
