package org.gamelan.messaging;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Operation.Watcher;
import org.jspecify.annotations.Nullable;

/** Ends operations, under the engine's lock, and runs their watchers outside it. */
final class Completions {
  private final Queue<Runnable> due = new ConcurrentLinkedQueue<>();
  private final Set<Operation> urgentlyWatched = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean released;
  private @Nullable Listener called;
  private volatile boolean anyDue;
  private volatile boolean anyUrgent;

  void finish(Operation operation) {
    if (operation.watchers == null) {
      operation.setDoneRelease();
    } else if (operation instanceof Listener listener) {
      listener.watchers = null;
      listener.next = called;
      called = listener;
      listener.setDoneRelease();
    } else {
      Watcher watchers = takeWatchers(operation);
      operation.setDoneRelease();
      schedule(watchers);
    }
  }

  void fail(Operation operation, MpiException failure) {
    operation.failure = failure;
    finish(operation);
  }

  void cancel(Operation operation) {
    operation.cancelled = true;
    finish(operation);
  }

  void watch(Operation operation, Runnable action, boolean urgent) {
    if (operation.isDone() || (released && urgent)) {
      schedule(new Watcher(action, null));
      return;
    }
    operation.watchers = new Watcher(action, operation.watchers);
    if (urgent) {
      urgentlyWatched.add(operation);
      anyUrgent = true;
    }
  }

  /** The rank has stopped: runs the urgent watchers, whose operations will never be done. */
  void releaseWatchers() {
    released = true;
    for (Operation operation : List.copyOf(urgentlyWatched)) {
      schedule(takeWatchers(operation));
    }
  }

  private @Nullable Watcher takeWatchers(Operation operation) {
    Watcher watchers = operation.watchers;
    operation.watchers = null;
    operation.sleeper = null;
    if (urgentlyWatched.remove(operation)) {
      anyUrgent = !urgentlyWatched.isEmpty();
    }
    return watchers;
  }

  private void schedule(@Nullable Watcher first) {
    for (Watcher watcher = first; watcher != null; watcher = watcher.next()) {
      due.add(watcher.action());
    }
    anyDue = true;
  }

  /**
   * Whether a listener has its message. Its next one should not be read before it listens again.
   */
  boolean hasCalledListener() {
    return called != null;
  }

  /** The chain of listeners whose actions the caller must run, once it has left the lock. */
  @Nullable Listener takeCalledListeners() {
    Listener first = called;
    if (first != null) {
      called = null;
    }
    return first;
  }

  /** Whether someone depends on progress that no application thread will make. */
  boolean hasUrgentWatchers() {
    return anyUrgent;
  }

  /** Call without the lock. */
  void runDue() {
    if (anyDue) {
      anyDue = false;
      for (Runnable action = due.poll(); action != null; action = due.poll()) {
        action.run();
      }
    }
  }
}
