package org.gamelan.file.core;

import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.info.Info;
import org.gamelan.reduction.Op;
import org.gamelan.window.LockType;
import org.gamelan.window.Window;
import org.jspecify.annotations.Nullable;

/**
 * The shared pointer, and the lock of atomic mode. Both live in windows at the file's rank 0, so
 * they work across hosts, between threads, and while that rank computes.
 */
final class Coordination {
  private static final int HOME = 0;

  private final Communicator team;
  private final Info hints;
  private final Window pointer;

  /** A rank holds a window's lock only once, so its threads take turns. */
  private final Lock turn = new ReentrantLock();

  /** Made when atomic mode is first set. */
  private volatile @Nullable Window lock;

  /** Collective. */
  Coordination(Communicator team, Info hints) {
    this.team = team;
    this.hints = hints;
    pointer = Window.allocate(team, team.rank() == HOME ? 1 : 0, Datatype.LONG, hints);
    pointer.lockAll();
  }

  /** Moves the shared pointer on, and returns where it was. */
  long advance(long etypes) {
    return pointer.fetchAndAdd(etypes, HOME, 0);
  }

  long position() {
    return advance(0);
  }

  void seek(long offset) {
    pointer.fetchAndOp(offset, HOME, 0, Op.REPLACE);
  }

  /** Collective. */
  void prepareLock() {
    if (lock == null) {
      lock = Window.allocate(team, 0, Datatype.BYTE, hints);
    }
  }

  /** Makes an access while no rank writes; and, if it is a write, while none reads. */
  long locked(boolean writing, LongSupplier access) {
    Window window = Objects.requireNonNull(lock);
    turn.lock();
    try (var _ = window.lock(writing ? LockType.EXCLUSIVE : LockType.SHARED, HOME)) {
      return access.getAsLong();
    } finally {
      turn.unlock();
    }
  }

  /** Collective. */
  void close() {
    pointer.unlockAll();
    pointer.close();
    Window window = lock;
    if (window != null) {
      window.close();
    }
  }
}
