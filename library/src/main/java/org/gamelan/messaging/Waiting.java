package org.gamelan.messaging;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Routes;

/**
 * How a thread waits: it polls and spins, then polls and yields, then parks and leaves the polling
 * to the {@link Helper}. The more ranks share a core, the sooner it gives way.
 */
final class Waiting {
  private static final int SPINS = 128;
  private static final int TESTS_PER_CHASE = 4096;
  private static final int THRONG = 16;

  /** News that another thread of this rank has brought about ends no nap. */
  private static final long NAP_NANOS = 500_000;

  private static final long CHASE_AFTER_NANOS = 100_000;
  private static final long SLIP_NANOS_PER_FRAME = 50;
  private static final long LONGEST_SLIP_NANOS = 8000;
  private static final long PARK_NANOS = 250_000_000;

  private final Engine engine;
  private final Poller poller;
  private final Routes routes;
  private final Doorbell doorbell;
  private final Set<Sleeper> parked = ConcurrentHashMap.newKeySet();
  private final Courtesy courtesy;
  private final int leastYields;
  private final long leastYieldNanos;

  /** Counted without synchronization: it only spaces things out. */
  private int fruitlessTests;

  Waiting(Engine engine, Routes routes, int ranksPerCore) {
    this.engine = engine;
    this.poller = engine.poller;
    this.routes = routes;
    this.doorbell = routes.doorbell();
    this.courtesy = new Courtesy(routes, ranksPerCore > 1);
    this.leastYields = ranksPerCore > THRONG ? 4 : 200;
    this.leastYieldNanos = ranksPerCore > THRONG ? 0 : ranksPerCore > 1 ? 2_000_000 : 50_000_000;
  }

  /** Returns when the operation is done, and throws if the job fails first. */
  void await(Operation operation, boolean interruptible) {
    // The receiver of a long message shares the copying only with a sender that is there.
    boolean shows = poller.hasTransfers();
    if (shows) {
      doorbell.setWaiting(true);
    }
    try (var _ = engine.trace().begin(CallKind.WAIT, "wait", null)) {
      pollUntilDone(operation, interruptible, shows);
    } finally {
      if (shows) {
        doorbell.setWaiting(false);
      }
    }
  }

  private void pollUntilDone(Operation operation, boolean interruptible, boolean shows) {
    int idle = 0;
    while (!operation.isDone()) {
      if (poller.poll(operation)) {
        idle = 0;
      } else if (courtesy.maySpin() && idle++ < SPINS) {
        Thread.onSpinWait();
      } else {
        awaitNews(operation, interruptible);
        if (shows) {
          doorbell.setWaiting(true);
        }
        idle = 0;
      }
    }
  }

  /**
   * See {@link org.gamelan.transport.Link#incomingStream}. The pause grows with the stream, so one
   * that has just ended loses little.
   */
  static void letWriterGetAhead(long streamLength) {
    long pause = Math.min(streamLength * SLIP_NANOS_PER_FRAME, LONGEST_SLIP_NANOS);
    for (long start = System.nanoTime(); System.nanoTime() - start < pause; ) {
      Thread.onSpinWait();
    }
  }

  /** Returns when anything has moved. The doorbell then shows no waiting. */
  private void awaitNews(Operation operation, boolean interruptible) {
    doorbell.setWaiting(true);
    boolean moved;
    try {
      moved = yieldUntilNews(operation, interruptible);
    } finally {
      doorbell.setWaiting(false);
      doorbell.endNap();
    }
    if (!moved) {
      parkUntilNews(operation, interruptible);
    }
  }

  private boolean yieldUntilNews(Operation operation, boolean interruptible) {
    long start = System.nanoTime();
    long now = start;
    long chaseAfter = CHASE_AFTER_NANOS;
    courtesy.beginWait();
    // Virtual threads come in thousands, and one polling thread is enough.
    boolean brief = Thread.currentThread().isVirtual();
    for (int yields = 0; !brief || parked.isEmpty(); yields++) {
      check(operation, interruptible);
      boolean naps = !brief && courtesy.prefersNap(now, now - start);
      if (naps) {
        doorbell.prepareNap();
      } else {
        courtesy.yieldCore(now);
      }
      if (poller.poll(operation) || operation.isDone()) {
        return true;
      } else if (naps) {
        routes.beforeSleep();
        doorbell.nap(NAP_NANOS);
        if (poller.poll(operation) || operation.isDone()) {
          return true;
        }
      }
      now = System.nanoTime();
      long waited = now - start;
      if (waited > chaseAfter) {
        chaseAfter = 4 * waited;
        poller.chaseStalledPeers();
      }
      if (yields >= leastYields && (brief || waited >= leastYieldNanos)) {
        break;
      }
    }
    return false;
  }

  private void parkUntilNews(Operation operation, boolean interruptible) {
    Thread thread = Thread.currentThread();
    boolean interrupted = false;
    var sleeper = new Sleeper(operation);
    parked.add(sleeper);
    try {
      engine.wakeWhenDone(operation, thread);
      do {
        check(operation, interruptible);
        // A set flag would end every park at once.
        interrupted |= !interruptible && Thread.interrupted();
        if (!operation.isDone()) {
          LockSupport.parkNanos(operation, PARK_NANOS);
        }
      } while (!operation.isDone() && !(sleeper.asked ? answer(sleeper) : poller.pollSurely()));
    } finally {
      parked.remove(sleeper);
      if (interrupted) {
        thread.interrupt();
      }
    }
  }

  /** Returns whether anything moved. If not, the helper hears that this thread is stuck. */
  private boolean answer(Sleeper sleeper) {
    if (poller.pollSurely()) {
      return true;
    }
    sleeper.asked = false;
    doorbell.ring();
    return false;
  }

  List<Sleeper> sleepers() {
    return List.copyOf(parked);
  }

  private void check(Operation operation, boolean interruptible) {
    engine.checkUsable();
    if (interruptible && Thread.currentThread().isInterrupted()) {
      throw MessagingErrors.interrupted();
    }
    MpiException holdUp = interruptible && engine.faults().any ? operation.holdUp() : null;
    if (holdUp != null) {
      throw holdUp;
    }
  }

  /** A program that polls in a loop waits too, and needs the same courtesies. */
  void afterFruitlessTest() {
    if (++fruitlessTests % TESTS_PER_CHASE == 0) {
      poller.chaseStalledPeers();
    }
    if (!courtesy.maySpin() || fruitlessTests % SPINS == 0) {
      courtesy.yieldCore(System.nanoTime());
    }
  }

  void passTurn() {
    courtesy.passTurn();
  }

  boolean maySpin() {
    return courtesy.maySpin();
  }

  /** Lets parked threads see that the job has failed. */
  void wakeAll() {
    parked.forEach(sleeper -> LockSupport.unpark(sleeper.thread()));
  }

  /** Refuses to wait for memory that only another thread may touch. */
  static void checkOwner(Operation operation) {
    Thread owner = operation.owner();
    if (owner != null && owner != Thread.currentThread() && !operation.isDone()) {
      throw MessagingErrors.confined(owner);
    }
  }
}
