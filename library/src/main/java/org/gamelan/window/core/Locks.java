package org.gamelan.window.core;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.messaging.Ranks;

/**
 * Passive-target epochs. Each thread's lock counts by itself at the target, so the threads of one
 * rank exclude each other as ranks do. A thread that holds no lock may end another's.
 */
public final class Locks {
  private static final int ALL = Ranks.ANY_SOURCE;

  private record Hold(Thread thread, boolean exclusive) {}

  private final Epochs epochs;
  private final Handshakes handshakes;

  /** By target's rank, or {@link #ALL}. No list is empty. */
  private final Map<Integer, List<Hold>> holds = new HashMap<>();

  Locks(Epochs epochs, Handshakes handshakes) {
    this.epochs = epochs;
    this.handshakes = handshakes;
  }

  public void lock(int rank, boolean exclusive) {
    lock(rank, targets(rank), exclusive);
  }

  public void lockAll() {
    epochs.checkUsable();
    lock(ALL, epochs.all, false);
  }

  public void unlock(int rank) {
    unlock(rank, targets(rank));
  }

  public void unlockAll() {
    epochs.checkUsable();
    unlock(ALL, epochs.all);
  }

  private List<Target> targets(int rank) {
    Target target = epochs.target(rank);
    return target == null ? List.of() : List.of(target);
  }

  private void lock(int key, List<Target> targets, boolean exclusive) {
    checkMayLock(targets);
    for (Target target : targets) {
      target.lock(exclusive);
    }
    synchronized (epochs) {
      holds
          .computeIfAbsent(key, _ -> new ArrayList<>(1))
          .add(new Hold(Thread.currentThread(), exclusive));
      epochs.count(targets, 1);
    }
  }

  private void checkMayLock(List<Target> targets) {
    synchronized (epochs) {
      if (handshakes.isStarted()) {
        throw EpochErrors.stillOpen(describeOpen());
      } else if (ownHold(ALL) >= 0) {
        throw EpochErrors.lockedAlready("every rank");
      }
      for (Target target : targets) {
        int rank = target.bounds.rank();
        if (target.noLocks) {
          throw EpochErrors.noLocks(rank);
        } else if (ownHold(rank) >= 0) {
          throw EpochErrors.lockedAlready("rank " + rank);
        }
      }
    }
  }

  private void unlock(int key, List<Target> targets) {
    boolean exclusive;
    synchronized (epochs) {
      List<Hold> held = holds.get(key);
      if (held == null) {
        throw EpochErrors.notLocked(key == ALL ? "lockAll" : "lock on rank " + key, describeOpen());
      }
      exclusive = held.remove(Math.max(0, ownHold(key))).exclusive();
      if (held.isEmpty()) {
        holds.remove(key);
      }
      epochs.count(targets, -1);
    }
    try {
      if (key == ALL) {
        Target.flush(targets, true);
      }
    } finally {
      Target.forEach(targets, target -> target.unlock(exclusive));
    }
  }

  private int ownHold(int key) {
    List<Hold> held = holds.getOrDefault(key, List.of());
    for (int i = 0; i < held.size(); i++) {
      if (held.get(i).thread().equals(Thread.currentThread())) {
        return i;
      }
    }
    return -1;
  }

  /** An open lock or start in words, or the empty string. */
  String describeOpen() {
    synchronized (epochs) {
      if (holds.isEmpty()) {
        return handshakes.isStarted() ? "a start without its complete" : "";
      }
      return holds.containsKey(ALL)
          ? "a lockAll without its unlockAll"
          : "a lock on rank %d without its unlock".formatted(Collections.min(holds.keySet()));
    }
  }
}
