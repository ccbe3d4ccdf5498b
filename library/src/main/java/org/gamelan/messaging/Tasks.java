package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.gamelan.error.MpiException;

/** Advances tasks, outside the engine's lock. Shared ones run on one thread at a time. */
final class Tasks {
  private static final int TRIES = 100;
  private static final long PAUSE_NANOS = 100_000;

  /** Polling so few tasks costs less than watching what they wait for. */
  private static final int FEW = 32;

  private final Engine engine;
  private final Queue<Task> added = new ConcurrentLinkedQueue<>();
  private final Queue<Task> unblocked = new ConcurrentLinkedQueue<>();
  private final List<Task> running = new ArrayList<>();
  private final AtomicInteger count = new AtomicInteger();
  private final AtomicBoolean busy = new AtomicBoolean();

  /** A thread had news while another was advancing, so the other must go round again. */
  private volatile boolean stale;

  /** Written while busy. Readers need only see a change once the writer has parked. */
  private long moves;

  Tasks(Engine engine) {
    this.engine = engine;
  }

  /** From now on, any thread's progress advances the task. */
  void share(Task task) {
    task.shared = true;
    count.incrementAndGet();
    added.add(task);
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
    if (news) {
      stale = true;
    }
    boolean moved = false;
    do {
      if (!busy.compareAndSet(false, true)) {
        break;
      }
      try {
        boolean hadNews = stale;
        if (hadNews) {
          stale = false;
        }
        moved |= advanceEach(hadNews);
      } finally {
        busy.set(false);
      }
    } while (stale);
    return moved;
  }

  /**
   * Like {@link #advanceShared}, but waits for its turn. A turn that never comes counts as a move.
   */
  boolean advanceSurely() {
    for (int tries = 0; !busy.compareAndSet(false, true); tries++) {
      if (tries == TRIES) {
        return true;
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    boolean moved;
    try {
      moved = advanceEach(false);
    } finally {
      busy.set(false);
    }
    return (stale && advanceShared(false)) || moved;
  }

  /** How often a shared task has moved. */
  long moves() {
    return moves;
  }

  private boolean advanceEach(boolean news) {
    for (Task task = added.poll(); task != null; task = added.poll()) {
      running.add(task);
    }
    if (!unblocked.isEmpty()) {
      // They go first, so that a task that waits for any of them sees their end in this round.
      running.addAll(0, Stream.generate(unblocked::poll).takeWhile(Objects::nonNull).toList());
    }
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
        count.decrementAndGet();
      } else if (running.size() <= FEW || !setAside(task)) {
        running.set(kept++, task);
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
          unblocked.add(task);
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
