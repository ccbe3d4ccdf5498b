package org.gamelan.messaging;

import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.gamelan.transport.Routes;
import org.jspecify.annotations.Nullable;

/** The way into and out of the engine's lock, which closes for good when the rank stops. */
final class Guard {
  private final BiasedLock lock;
  private final Routes routes;
  private final Completions completions;
  private final Progress progress;
  private final Runnable summonHelper;
  private final Runnable wakeAll;
  private volatile @Nullable MpiException stoppedBy;

  private volatile boolean owesWork;

  /** The two actions wake the helper thread, and every parked thread. */
  Guard(
      BiasedLock lock,
      Routes routes,
      Completions completions,
      Progress progress,
      Runnable summonHelper,
      Runnable wakeAll) {
    this.lock = lock;
    this.routes = routes;
    this.completions = completions;
    this.progress = progress;
    this.summonHelper = summonHelper;
    this.wakeAll = wakeAll;
  }

  @Nullable MpiException stoppedBy() {
    return stoppedBy;
  }

  boolean isRunning() {
    return stoppedBy == null;
  }

  /** Whether, when the lock was last left, a peer may have been waiting for a poll here. */
  boolean owesWork() {
    return owesWork;
  }

  void checkUsable() {
    MpiException reason = stoppedBy;
    if (reason != null) {
      throw new MpiException(reason.errorClass(), reason.explanation(), reason.getCause());
    }
  }

  /** See {@link Engine#fail}. */
  void fail(MpiException failure) {
    lock.lock();
    try {
      if (stoppedBy == null) {
        routes.recallLoans();
        stoppedBy = failure;
      }
      completions.releaseWatchers();
    } finally {
      leave();
    }
    wakeAll.run();
  }

  <T> T underLock(Supplier<T> question) {
    lock.lock();
    try {
      return question.get();
    } finally {
      lock.unlock();
    }
  }

  void locked(Runnable action) {
    lock.lock();
    try {
      action.run();
    } finally {
      leave();
    }
  }

  /** Takes the lock, unless the rank has stopped. */
  void enter() {
    lock.lock();
    if (stoppedBy != null) {
      lock.unlock();
      checkUsable();
    }
  }

  void leave(boolean changed) {
    if (changed) {
      leave();
    } else {
      lock.unlock();
    }
  }

  /** Leaves the lock, and then runs what has become due. */
  void leave() {
    boolean summon = false;
    if (progress.owesWork()) {
      summon = !owesWork;
      if (summon) {
        owesWork = true;
      }
    } else if (owesWork) {
      owesWork = false;
    }
    Listener called = completions.takeCalledListeners();
    lock.unlock();
    if (summon) {
      summonHelper.run();
    }
    while (called != null) {
      Runnable action = called.action;
      called = called.next;
      action.run();
    }
    completions.runDue();
  }

  /** The protocol's state is unknown after an unforeseen exception, so the rank stops. */
  MpiException crash(Throwable cause) {
    MpiException failure = cause instanceof MpiException e ? e : MessagingErrors.internal(cause);
    routes.recallLoans();
    stoppedBy = failure;
    completions.releaseWatchers();
    wakeAll.run();
    return failure;
  }
}
