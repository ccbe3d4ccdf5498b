package org.gamelan.messaging;

import org.gamelan.transport.Routes;
import org.jspecify.annotations.Nullable;

/**
 * How a waiting thread gives up its core. A yield is cheapest among ranks, which yield back. But a
 * thread that just computes, such as the JVM's compiler, then keeps the core for milliseconds,
 * while a sleeper gets it back as soon as it is woken. Races between threads are harmless.
 */
final class Courtesy {
  /** A yield that takes longer has let another thread run. */
  private static final long IDLE_YIELD_NANOS = 2500;

  /** A yield that takes longer has met a thread that does not yield back. */
  private static final long LOST_YIELD_NANOS = 500_000;

  private static final int LOSSES_BEFORE_NAPS = 2;

  /** How close together the losses must be, and how long the naps then go on. */
  private static final long SPELL_NANOS = 20_000_000;

  /**
   * For so many waits the library's code is taken to be cold. Polling it hard would gain little,
   * keep a core from the compilers, and give them more to compile.
   */
  private static final int COLD_WAITS = 3000;

  private static final long COLD_NAP_AFTER_NANOS = 100_000;

  private final boolean crowded;
  private final @Nullable Spreading spreading;
  private int coldWaits = COLD_WAITS;
  private boolean maySpin;
  private int losses;
  private long lastLoss = System.nanoTime() - SPELL_NANOS;

  Courtesy(Routes routes, boolean crowded) {
    this.crowded = crowded;
    this.spreading = crowded ? Spreading.ifUseful(routes) : null;
  }

  /** False while other threads want this core. The awaited rank may be one of them. */
  boolean maySpin() {
    return maySpin;
  }

  void beginWait() {
    if (coldWaits > 0) {
      coldWaits--;
    }
  }

  boolean prefersNap(long now, long waited) {
    return (coldWaits > 0 && waited > COLD_NAP_AFTER_NANOS)
        || (losses >= LOSSES_BEFORE_NAPS && now - lastLoss < SPELL_NANOS);
  }

  /** Lets another rank have the core. */
  void passTurn() {
    if (spreading != null) {
      spreading.countTurn();
    }
    Thread.yield();
  }

  /** Like {@link #passTurn}, and learns who else wants the core. */
  void yieldCore(long now) {
    passTurn();
    long end = System.nanoTime();
    maySpin = !crowded && coldWaits <= 0 && end - now < IDLE_YIELD_NANOS;
    if (end - now > LOST_YIELD_NANOS) {
      losses = now - lastLoss < 2 * SPELL_NANOS ? Math.min(losses + 1, LOSSES_BEFORE_NAPS) : 1;
      lastLoss = end;
    }
  }
}
