package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.error.MpiException;

/**
 * Advances tasks, outside the engine's lock. One thread at a time has the turn to advance the
 * shared ones. The lock guards only the passing of that turn, so its usual holder pays no atomic
 * instruction.
 */
final class Tasks {
  private static final int TRIES = 100;
  private static final long PAUSE_NANOS = 100_000;

  /** Polling so few tasks costs less than watching what they wait for. */
  private static final int FEW = 32;

  private final Engine engine;
  private final BiasedLock lock;

  /** Written under the lock. */
  private final AtomicInteger count = new AtomicInteger();

  // Under the lock.
  private final List<Task> added = new ArrayList<>();
  private final List<Task> unblocked = new ArrayList<>();
  private boolean busy;

  /** A thread had news while another was advancing, so the other must go round again. */
  private boolean stale;

  // For the thread that has the turn, or under the lock while none has.
  private final List<Task> running = new ArrayList<>();
  private int finished;

  /** Written in a turn. Readers need only see a change once the writer has parked. */
  private long moves;

  Tasks(Engine engine, BiasedLock lock) {
    this.engine = engine;
    this.lock = lock;
  }

  /** From now on, any thread's progress advances the task. */
  void share(Task task) {
    task.shared = true;
    lock.lock();
    try {
      (busy || !added.isEmpty() ? added : running).add(task);
      count.setRelease(count.getPlain() + 1);
    } finally {
      lock.unlock();
    }
  }

  boolean isEmpty() {
    return count.get() == 0;
  }

  /**
   * Advances every shared task. Returns whether any moved.
   *
   * @param news whether something has happened that a task of another thread's may be waiting for
   */
  boolean advanceShared(boolean news) {
    return takeTurn(news) && useTurn(news);
  }

  /**
   * Like {@link #advanceShared}, but waits for its turn. A turn that never comes counts as a move.
   */
  boolean advanceSurely() {
    for (int tries = 0; !takeTurn(false); tries++) {
      if (tries == TRIES) {
        return true;
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return useTurn(false);
  }

  /** How often a shared task has moved. */
  long moves() {
    return moves;
  }

  /** Returns false if another thread has the turn, and leaves the news with that one. */
  private boolean takeTurn(boolean news) {
    lock.lock();
    try {
      if (busy) {
        stale |= news;
        return false;
      }
      if (!added.isEmpty() || !unblocked.isEmpty()) {
        admit();
      }
      busy = true;
      return true;
    } finally {
      lock.unlock();
    }
  }

  private void admit() {
    // One by one, since addAll would allocate.
    for (int i = 0; i < added.size(); i++) {
      running.add(added.get(i));
    }
    added.clear();
    if (!unblocked.isEmpty()) {
      // They go first, so that a task that waits for any of them sees their end in this round.
      running.addAll(0, unblocked);
      unblocked.clear();
    }
  }

  private boolean useTurn(boolean firstNews) {
    boolean moved = false;
    boolean news = firstNews;
    do {
      try {
        moved |= advanceEach(news);
      } finally {
        news = endTurn();
      }
    } while (news && takeTurn(true));
    return moved;
  }

  /** Returns whether news has come meanwhile. */
  private boolean endTurn() {
    lock.lock();
    count.setRelease(count.getPlain() - finished);
    finished = 0;
    boolean news = stale;
    stale = false;
    busy = false;
    lock.unlock();
    return news;
  }

  private boolean advanceEach(boolean news) {
    boolean moved = false;
    int kept = 0;
    for (int i = 0; i < running.size(); i++) {
      Task task = running.get(i);
      Thread owner = task.owner();
      Task.Step step = Task.Step.STUCK;
      if (owner == null || owner == Thread.currentThread()) {
        step = advance(task);
      } else if (news) {
        LockSupport.unpark(owner);
      }
      if (step != Task.Step.STUCK) {
        moved = true;
        moves++;
      }
      if (step == Task.Step.FINISHED) {
        finished++;
      } else if (running.size() <= FEW || !setAside(task)) {
        if (kept != i) {
          running.set(kept, task);
        }
        kept++;
      }
    }
    while (running.size() > kept) {
      running.removeLast();
    }
    return moved;
  }

  /** Leaves a task out of the polls until its blocker is done, if it has one. */
  private boolean setAside(Task task) {
    // Its owner is woken by the polls that pass a task.
    Operation blocker = task.owner() == null ? task.blocker() : null;
    if (blocker == null) {
      return false;
    }
    engine.whenDone(
        blocker,
        () -> {
          var _ = engine.guard.underLock(() -> unblocked.add(task));
          advanceShared(true);
        },
        false);
    return true;
  }

  /** Advances one task that no other thread is advancing. */
  Task.Step advance(Task task) {
    MpiException failure = null;
    try {
      Task.Step step = task.advance();
      if (step != Task.Step.FINISHED) {
        return step;
      }
    } catch (MpiException e) {
      failure = e;
    } catch (RuntimeException | Error e) {
      failure = MessagingErrors.internal(e);
    }
    engine.finish(task, failure);
    return Task.Step.FINISHED;
  }
}
