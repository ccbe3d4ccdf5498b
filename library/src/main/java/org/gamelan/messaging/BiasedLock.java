package org.gamelan.messaging;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.os.Os;
import org.jspecify.annotations.Nullable;

/**
 * A spin lock that costs its usual holder no atomic instruction. An atomic waits for the last frame
 * to reach the other core, which would put a cache miss into every send.
 *
 * <p>A thread that takes the lock many times in a row gets a bias, and from then on only marks
 * itself inside. Any other thread revokes the bias and pays for both sides' fence, through the
 * operating system. Not reentrant.
 */
final class BiasedLock {
  private static final int SPINS_BEFORE_YIELD = 64;
  private static final long VIRTUAL_PAUSE_NANOS = 20_000;
  private static final VarHandle INSIDE;

  static {
    try {
      INSIDE = MethodHandles.lookup().findVarHandle(Bias.class, "inside", boolean.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Never reused, so that a late store of its thread disturbs no successor. */
  private static final class Bias {
    final @Nullable Thread thread;
    volatile boolean inside;
    volatile boolean revoked;

    Bias(@Nullable Thread thread) {
      this.thread = thread;
      this.revoked = thread == null;
    }
  }

  private final AtomicBoolean taken = new AtomicBoolean();
  private final int streakForBias;
  private volatile boolean biasAllowed;
  private Bias bias = new Bias(null);
  private boolean heldByBias;
  private long lastThread;
  private int streak;

  BiasedLock(int streakForBias) {
    this.streakForBias = streakForBias;
  }

  /**
   * Asks the system for its fence, which can take milliseconds. Until then this is a plain lock.
   */
  void allowBias() {
    biasAllowed = Os.CURRENT.canFenceAllThreads();
  }

  void lock() {
    if (!enterByBias()) {
      for (int tries = 0; !enterByAtomic(); tries++) {
        pause(tries);
      }
    }
  }

  boolean tryLock() {
    return enterByBias() || enterByAtomic();
  }

  /** Whether the holder, who asks, is the only thread that has wanted the lock lately. */
  boolean isBiased() {
    return heldByBias;
  }

  void unlock() {
    if (heldByBias) {
      INSIDE.setRelease(bias, false);
    } else {
      leaveByAtomic();
    }
  }

  private boolean enterByBias() {
    Bias current = bias;
    if (current.thread != Thread.currentThread()) {
      return false;
    }
    INSIDE.setOpaque(current, true);
    if (current.revoked) {
      INSIDE.setRelease(current, false);
      return false;
    }
    heldByBias = true;
    return true;
  }

  private boolean enterByAtomic() {
    if (taken.get() || !taken.compareAndSet(false, true)) {
      return false;
    }
    Bias current = bias;
    if (!current.revoked) {
      current.revoked = true;
      Os.CURRENT.fenceAllThreads();
      for (int tries = 0; current.inside; tries++) {
        pause(tries);
      }
    }
    heldByBias = false;
    return true;
  }

  private void leaveByAtomic() {
    Thread thread = Thread.currentThread();
    streak = thread.threadId() == lastThread ? streak + 1 : 1;
    lastThread = thread.threadId();
    if (streak >= streakForBias) {
      streak = 0;
      if (biasAllowed) {
        bias = new Bias(thread);
      }
    }
    taken.setRelease(false);
  }

  private static void pause(int tries) {
    if (tries < SPINS_BEFORE_YIELD) {
      Thread.onSpinWait();
    } else if (Thread.currentThread().isVirtual()) {
      // Virtual threads that yield to each other can keep a holder that has blocked from running.
      LockSupport.parkNanos(VIRTUAL_PAUSE_NANOS);
    } else {
      Thread.yield();
    }
  }
}
