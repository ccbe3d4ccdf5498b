package org.gamelan.messaging;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Something that starts, and later is done: well, cancelled or failed. It can then start again. */
public abstract sealed class Operation permits Send, Receive, Task {
  /** An action for when the operation is done. */
  record Watcher(Runnable action, @Nullable Watcher next) {}

  private static final VarHandle DONE;

  static {
    try {
      DONE = MethodHandles.lookup().findVarHandle(Operation.class, "done", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  private volatile boolean done = true;
  @Nullable MpiException failure;
  boolean cancelled;
  @Nullable Watcher watchers;

  /** The thread that last asked to be woken when this is done. */
  @Nullable Thread sleeper;

  /** True also before the first start. */
  public final boolean isDone() {
    return done;
  }

  /** Why the operation failed, once it is done. */
  public final @Nullable MpiException failure() {
    return failure;
  }

  public final boolean isCancelled() {
    return cancelled;
  }

  /** The only thread that may touch the operation's memory, if that is a confined segment. */
  public abstract @Nullable Thread owner();

  /** Adds the messages that the operation still waits for, for a report on a rank that stalls. */
  public abstract void listAwaited(List<Envelope> envelopes);

  /** Why waiting for this must end for now, though it goes on; null if there is no reason. */
  public @Nullable MpiException holdUp() {
    return null;
  }

  /** Whether this thread may touch the operation's memory. If not, the one that may is woken. */
  final boolean claimOrWakeOwner() {
    Thread owner = owner();
    if (owner == null || owner == Thread.currentThread()) {
      return true;
    }
    LockSupport.unpark(owner);
    return false;
  }

  final void begin() {
    DONE.set(this, false);
    clearOutcome();
  }

  final void clearOutcome() {
    cancelled = false;
    if (failure != null) {
      failure = null;
    }
  }

  /** The owner may reuse the operation as soon as it sees this, so it is the last store. */
  final void setDoneRelease() {
    DONE.setRelease(this, true);
  }
}
