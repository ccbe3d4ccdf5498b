package org.gamelan.messaging;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Polls the links under the engine's lock, and then the tasks outside it. Thread-safe. */
final class Poller {
  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  private final BiasedLock lock;
  private final Guard guard;
  private final Progress progress;
  private final Completions completions;
  private final Tasks tasks;
  private int applicationPolls;

  Poller(BiasedLock lock, Guard guard, Progress progress, Completions completions, Tasks tasks) {
    this.lock = lock;
    this.guard = guard;
    this.progress = progress;
    this.completions = completions;
    this.tasks = tasks;
  }

  boolean poll(@Nullable Operation awaited) {
    applicationPolls++;
    boolean moved = pollLinks(awaited);
    if (awaited instanceof Task task && !task.shared && !task.isDone()) {
      moved |= tasks.advance(task) != Task.Step.STUCK;
    }
    return tasks.isEmpty() ? moved : tasks.advanceShared(moved) || moved;
  }

  /** A hint, read without the lock: some message has begun to move, and is not over. */
  boolean hasTransfers() {
    return !progress.isIdle();
  }

  boolean pollAsHelper(boolean news) {
    try {
      boolean moved = pollLinks(null);
      return guard.isRunning()
          && ((!tasks.isEmpty() && tasks.advanceShared(moved || news)) || moved);
    } catch (MpiException alreadyRecorded) {
      return false;
    }
  }

  /** Unlike {@link #poll}, false means that nothing could move, not that another thread was in. */
  boolean pollSurely() {
    lock.lock();
    return pollAndLeave(null) || tasks.advanceSurely();
  }

  /**
   * Polls until something holds that the peers' engines bring about. It is asked under the lock.
   */
  void pollUntil(Supplier<Boolean> condition) {
    for (long pause = 1000; !guard.underLock(condition); ) {
      guard.checkUsable();
      if (!pollSurely()) {
        pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
        LockSupport.parkNanos(pause);
      }
    }
  }

  /** See {@link Progress#readExpected}. */
  void readExpected(Peer peer) {
    guard.enter();
    try {
      progress.readExpected(peer);
    } catch (RuntimeException | Error e) {
      throw guard.crash(e);
    } finally {
      guard.leave();
    }
    if (!tasks.isEmpty()) {
      tasks.advanceShared(true);
    }
  }

  private boolean pollLinks(@Nullable Operation awaited) {
    return lock.tryLock() && pollAndLeave(awaited);
  }

  private boolean pollAndLeave(@Nullable Operation awaited) {
    boolean moved = true;
    try {
      moved = guard.isRunning() && progress.poll(awaited, guard.owesWork());
      return moved;
    } catch (RuntimeException | Error e) {
      throw guard.crash(e);
    } finally {
      guard.leave(moved);
    }
  }

  void chaseStalledPeers() {
    guard.locked(
        () -> {
          if (guard.isRunning()) {
            progress.chaseStalledPeers();
          }
        });
  }

  /** Counts a poll that an application thread makes by itself. Returns whether it may linger. */
  boolean notePollIsIdle() {
    applicationPolls++;
    return !guard.owesWork();
  }

  boolean needsHelper() {
    return guard.isRunning() && (guard.owesWork() || completions.hasUrgentWatchers());
  }

  /** Counted without synchronization: only a change matters. */
  int applicationPolls() {
    return applicationPolls;
  }
}
