package org.gamelan.request;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.CallSpan;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Ledger;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Trace;
import org.jspecify.annotations.Nullable;

/**
 * An operation under way ({@code MPI_Request}). It is <em>active</em> until a wait or a test has
 * reported its end; after that, waiting for it returns {@link Status#EMPTY} at once. Its buffer
 * must be left alone until then. One thread at a time may use a request. {@link Requests} completes
 * several.
 */
public class Request {
  private final Caller caller;
  private final String call;
  private @Nullable Operation operation;
  private @Nullable CompletableFuture<Status> future;
  private Status status = Status.EMPTY;
  private boolean active;
  private boolean hasFuture;

  /** Where the request is listed, until the program has been told of its end or has given it up. */
  private Ledger.@Nullable Page page;

  private byte line;

  /**
   * An inactive request.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  protected Request(Caller caller, String call) {
    this.caller = caller;
    this.call = call;
  }

  /**
   * A request for an operation that has been started.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Request of(Caller caller, String call, Operation operation) {
    var request = new Request(caller, call);
    request.activate(operation, Status.EMPTY);
    return request;
  }

  /**
   * A request whose operation is over already.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Request finished(Caller caller, String call, Status status) {
    var request = new Request(caller, call);
    request.activate(null, status);
    return request;
  }

  /**
   * Makes the request stand for a started operation, or for none and so for that status.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  protected final void activate(@Nullable Operation started, Status otherwise) {
    operation = started;
    status = otherwise;
    active = true;
    hasFuture = false;
    Ledger ledger = caller.engine().ledger();
    if (ledger != null) {
      page = ledger.page();
      line = ledger.open(page, call);
    }
  }

  /** Says that nobody need complete this request any more. */
  final void strike() {
    if (page != null) {
      page.close(line);
      page = null;
    }
  }

  /**
   * Whether checks are on, and the program cannot know yet that it may use the buffer again.
   *
   * @hidden
   */
  public final boolean holdsBuffer() {
    return page != null || (active && hasFuture && !isDone());
  }

  /**
   * The status of an operation that is done and was not cancelled.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  protected Status statusOf(Operation done) {
    return done instanceof Receive receive
        ? Status.of(receive, receive.cursor.type())
        : Status.EMPTY;
  }

  /**
   * Says that this request has finished with an operation.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  protected void release(Operation done) {}

  /**
   * Waits for the end of the operation ({@code MPI_Wait}).
   *
   * @throws MpiException if it failed; or, of class {@code PENDING} and leaving the request active,
   *     if the thread is interrupted
   */
  public final Status await() {
    if (!active) {
      return Status.EMPTY;
    }
    try (var span = beginWait("await")) {
      waitUntilDone();
      showTo(span);
    }
    return checked(collect());
  }

  /** Makes progress, and completes the request if its operation is over ({@code MPI_Test}). */
  public final Optional<Status> test() {
    return poll() ? Optional.of(checked(collect())) : Optional.empty();
  }

  /** Like {@link #test}, but the request stays active ({@code MPI_Request_get_status}). */
  public final Optional<Status> peek() {
    return poll() ? Optional.of(look()) : Optional.empty();
  }

  /**
   * Asks for a send or receive to be withdrawn ({@code MPI_Cancel}). The request must still be
   * completed, and its status says whether it was.
   */
  public void cancel() {
    if (operation != null) {
      try {
        caller.engine().cancel(() -> operation);
      } catch (MpiException e) {
        throw report("cancel", e);
      }
    }
  }

  /** Gives up the request; the operation goes on ({@code MPI_Request_free}). */
  public void free() {
    strike();
    active = false;
    operation = null;
  }

  /** Whether the operation has been started, and no wait or test has reported its end. */
  public final boolean isActive() {
    return active;
  }

  /** How the last completed operation ended. After {@code ERR_IN_STATUS}, its error is here. */
  public final Status lastStatus() {
    return active ? Status.EMPTY : status;
  }

  /**
   * A future that completes with the operation, even if no thread calls MPI meanwhile. Its
   * dependent actions run on a virtual thread, and may make blocking calls.
   *
   * @throws MpiException if the buffer is a confined segment, which no other thread could fill
   */
  public final CompletableFuture<Status> toFuture() {
    var result = new CompletableFuture<Status>();
    Operation pending = operation;
    boolean isOver = pending == null || pending.isDone();
    if (pending != null && !isOver && pending.owner() != null) {
      throw report("toFuture", RequestErrors.confinedFuture());
    }
    synchronized (this) {
      if (future != null) {
        return future;
      }
      future = isOver ? null : result;
      hasFuture = true;
    }
    // Outside the monitor: these may run the watchers of other requests.
    strike();
    if (pending == null || isOver) {
      settle(result, pending == null ? look() : collected(look()));
    } else {
      caller.engine().whenDone(pending, () -> settleFuture(pending), true);
    }
    return result;
  }

  /** The watcher may run late, when a persistent request has been started again. */
  private synchronized void settleFuture(Operation watched) {
    CompletableFuture<Status> result = future;
    MpiException stop = caller.engine().stoppedBy();
    if (result != null && (watched.isDone() || stop != null)) {
      future = null;
      Status outcome = watched.isDone() ? outcome(watched) : Status.EMPTY.withError(stop);
      Thread.startVirtualThread(() -> settle(result, collected(outcome)));
    }
  }

  private void settle(CompletableFuture<Status> result, Status outcome) {
    try {
      result.complete(checked(outcome));
    } catch (RuntimeException e) {
      result.completeExceptionally(e);
    }
  }

  /** Whether the request is inactive, or its operation is over. It makes no progress. */
  final boolean isDone() {
    Operation pending = operation;
    return pending == null || pending.isDone();
  }

  final boolean hasFuture() {
    return hasFuture;
  }

  /** Whether a wait, a test or a future has reported the end of the last operation. */
  final boolean isReported() {
    return !active || (hasFuture && isDone());
  }

  final CallSpan beginWait(String name) {
    Trace trace = caller.engine().trace();
    return trace.begin(CallKind.WAIT, name, trace.isOn() ? caller.context() : null);
  }

  /** Tells tools what the operation has moved, if it is over. */
  final void showTo(CallSpan wait) {
    Operation done = operation;
    if (done != null) {
      wait.saw(done);
    }
  }

  final void waitUntilDone() {
    Operation pending = operation;
    if (pending != null && !pending.isDone()) {
      try {
        caller.engine().awaitInterruptibly(pending);
      } catch (MpiException e) {
        throw report(call, e);
      }
    }
  }

  /** Throws if this thread could never see the operation end. */
  final void checkOwner() {
    Operation pending = operation;
    if (pending != null) {
      try {
        caller.engine().checkOwner(pending);
      } catch (MpiException e) {
        throw report(call, e);
      }
    }
  }

  private boolean poll() {
    if (!isDone()) {
      checkOwner();
      progress();
      checkNotHeldUp();
    }
    return isDone();
  }

  final @Nullable MpiException holdUp() {
    Operation pending = operation;
    return pending != null && caller.engine().faults().haveHappened() ? pending.holdUp() : null;
  }

  final void checkNotHeldUp() {
    MpiException reason = holdUp();
    if (reason != null) {
      throw report(call, reason);
    }
  }

  final void progress() {
    try {
      caller.engine().progress();
    } catch (MpiException e) {
      throw report(call, e);
    }
  }

  /** The status of a request that {@link #isDone}, with any error in it. */
  final Status look() {
    strike();
    Operation done = operation;
    if (done == null) {
      return active ? status : Status.EMPTY;
    }
    return outcome(done);
  }

  private Status outcome(Operation done) {
    if (done.isCancelled()) {
      return Status.EMPTY.withCancelled(true);
    }
    MpiException failure = done.failure();
    return failure == null ? statusOf(done) : statusOf(done).withError(failure);
  }

  /** Like {@link #look}, and makes the request inactive. */
  final Status collect() {
    if (!active) {
      return Status.EMPTY;
    }
    strike();
    Operation done = operation;
    if (done != null) {
      if (future != null) {
        settleFuture(done);
      }
      status = collected(outcome(done));
      operation = null;
      if (!hasFuture) {
        release(done);
      }
    }
    active = false;
    return status;
  }

  /** Has the last word on the status of an operation that a wait, a test or a future reports. */
  Status collected(Status outcome) {
    return outcome;
  }

  final Status checked(Status outcome) {
    MpiException failure = outcome.failure();
    if (failure != null) {
      throw report(call, failure);
    }
    return outcome;
  }

  final MpiException report(String in, MpiException error) {
    return caller.report(in, error);
  }

  final @Nullable Operation operation() {
    return operation;
  }

  final Caller caller() {
    return caller;
  }

  final String call() {
    return call;
  }
}
