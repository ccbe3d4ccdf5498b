package org.gamelan.window.access;

import java.util.List;
import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Task;
import org.gamelan.os.Raw;
import org.gamelan.transport.Doorbell;
import org.jspecify.annotations.Nullable;

/**
 * The two shared words that guard one rank's window: the lock of passive-target epochs, and the
 * latch. Every atomic access holds the latch while it touches the memory, whether its origin or the
 * target carries it out. That is the whole atomicity discipline, for every type and kind of memory.
 */
public final class Control {
  /** The bytes that the words take, two cache lines apart. */
  public static final int BYTES = 4 * Raw.CACHE_LINE;

  // The lock word has three counts of 20 bits, and a flag.
  private static final long READER = 1;
  private static final long WAITING_READER = 1L << 20;
  private static final long WAITING_WRITER = 1L << 40;
  private static final long WRITER = 1L << 60;
  private static final long READERS = WAITING_READER - READER;
  private static final long WAITERS = WRITER - WAITING_READER;
  private static final long WAITING_WRITERS = WRITER - WAITING_WRITER;

  private static final int SPINS_BEFORE_YIELD = 64;

  /** Readers stand back for a waiting writer, but not for ever: it may be waiting for them. */
  private static final long DEFERENCE_NANOS = 1_000_000;

  private final Engine engine;
  private final long lock;
  private final long latch;
  private final List<Doorbell> neighbours;

  /** The words at an address, which the ranks with those doorbells can reach. */
  public Control(Engine engine, long address, List<Doorbell> neighbours) {
    this.engine = engine;
    this.lock = address;
    this.latch = address + BYTES / 2;
    this.neighbours = neighbours;
  }

  /** The address that follows the words. */
  public long end() {
    return lock + BYTES;
  }

  /** Takes the latch. Its holder only copies and computes, so this does not poll. */
  public void enter() {
    if (!Raw.compareAndSetInt(latch, 0, 1)) {
      contend();
    }
  }

  private void contend() {
    int spins = engine.isCrowded() ? 0 : SPINS_BEFORE_YIELD;
    while (Raw.getIntVolatile(latch) != 0 || !Raw.compareAndSetInt(latch, 0, 1)) {
      if (spins > 0) {
        spins--;
        Thread.onSpinWait();
      } else {
        engine.checkUsable();
        Thread.yield();
      }
    }
  }

  public void leave() {
    Raw.setIntRelease(latch, 0);
  }

  /** Takes the lock if that needs no waiting. */
  public boolean tryLock(boolean exclusive) {
    return take(exclusive, true, 0);
  }

  /**
   * A task that ends when it has taken the lock. It must be started, and fails with any obstacle.
   */
  public Task waitForLock(boolean exclusive, Supplier<@Nullable MpiException> obstacles) {
    long waiter = exclusive ? WAITING_WRITER : WAITING_READER;
    long since = System.nanoTime();
    Raw.getAndAddLong(lock, waiter);
    return new Task() {
      @Override
      protected Step advance() {
        MpiException obstacle = obstacles.get();
        if (obstacle != null) {
          Raw.getAndAddLong(lock, -waiter);
          throw obstacle;
        }
        boolean defers = System.nanoTime() - since < DEFERENCE_NANOS;
        return take(exclusive, defers, waiter) ? Step.FINISHED : Step.STUCK;
      }
    };
  }

  private boolean take(boolean exclusive, boolean defers, long waiter) {
    long obstacles = WRITER | (exclusive ? READERS : defers ? WAITING_WRITERS : 0);
    for (long word; ((word = Raw.getLongAcquire(lock)) & obstacles) == 0; ) {
      if (Raw.compareAndSetLong(lock, word, word - waiter + (exclusive ? WRITER : READER))) {
        return true;
      }
    }
    return false;
  }

  public void unlock(boolean exclusive) {
    if ((Raw.getAndAddLong(lock, exclusive ? -WRITER : -READER) & WAITERS) != 0) {
      neighbours.forEach(Doorbell::announce);
    }
  }
}
