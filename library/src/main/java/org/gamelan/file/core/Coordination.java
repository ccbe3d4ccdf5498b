package org.gamelan.file.core;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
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
  private final Path path;
  private final Info hints;
  private final Window pointer;

  /** A rank holds a window's lock only once, so its threads take turns. */
  private final Lock turn = new ReentrantLock();

  /** Made when atomic mode is first set. */
  private volatile @Nullable Window lock;

  /** A deserted file loses its windows while other threads may be using them. */
  private final ReadWriteLock use = new ReentrantReadWriteLock();

  private boolean closed;

  /** Collective. */
  Coordination(Communicator team, Path path, Info hints) {
    this.path = path;
    this.team = team;
    this.hints = hints;
    pointer = Window.allocate(team, team.rank() == HOME ? 1 : 0, Datatype.LONG, hints);
    pointer.lockAll();
  }

  /** Moves the shared pointer on, and returns where it was. */
  long advance(long etypes) {
    return whileOpen(() -> pointer.fetchAndAdd(etypes, HOME, 0));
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
    return whileOpen(() -> inTurn(writing, access));
  }

  private long inTurn(boolean writing, LongSupplier access) {
    Window window = Objects.requireNonNull(lock);
    turn.lock();
    try (var _ = window.lock(writing ? LockType.EXCLUSIVE : LockType.SHARED, HOME)) {
      return access.getAsLong();
    } finally {
      turn.unlock();
    }
  }

  private long whileOpen(LongSupplier step) {
    use.readLock().lock();
    try {
      if (closed) {
        throw FileErrors.deserted(path);
      }
      return step.getAsLong();
    } finally {
      use.readLock().unlock();
    }
  }

  /** Collective. */
  void close() {
    end(
        window -> {
          if (window.equals(pointer)) {
            window.unlockAll();
          }
          window.close();
        });
  }

  /** Frees what is left, without the other ranks. */
  void abandon() {
    end(Window::abandon);
  }

  private void end(Consumer<Window> ending) {
    use.writeLock().lock();
    try {
      closed = true;
      ending.accept(pointer);
      Window window = lock;
      if (window != null) {
        ending.accept(window);
      }
    } finally {
      use.writeLock().unlock();
    }
  }
}
