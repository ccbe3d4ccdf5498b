package org.gamelan.messaging;

import java.util.concurrent.locks.LockSupport;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Routes;

/**
 * The thread that polls when no application thread does: for parked threads, for futures, for sends
 * that were left waiting, and for peers that ring because they are stuck on this rank. While the
 * application polls, it stays out of the way and peers do not wake it.
 */
final class Helper implements Runnable {
  private enum Duty {
    OFF,
    NAPPING,
    ATTENTIVE
  }

  private static final long LINGER_NANOS = 50_000;
  private static final long NAP_NANOS = 4_000_000;

  /** Long enough for any store that raced with {@link Doorbell#announce} to become visible. */
  private static final long SECOND_LOOK_NANOS = 1_000_000;

  private static final long SLEEP_NANOS = 250_000_000;
  private static final long CHASE_NANOS = 20_000_000;

  /** So that a program that keeps leaving work behind does not pay for waking it each time. */
  private static final int NAPS_BEFORE_OFF = 25;

  /** A job shorter than this ends sooner without the bias, which is slow to set up. */
  private static final long BIAS_AFTER_NANOS = 100_000_000;

  private final Engine engine;
  private final Poller poller;
  private final Routes routes;
  private final Doorbell doorbell;
  private final BiasedLock lock;
  private final boolean crowded;
  private final Thread thread;
  private volatile Duty duty = Duty.OFF;
  private volatile boolean stopped;
  private int ringsHeard;
  private int pollsSeen;
  private boolean movedSinceChase = true;
  private long lastChase;

  Helper(Engine engine, Routes routes, BiasedLock lock, boolean crowded) {
    this.engine = engine;
    this.poller = engine.poller;
    this.routes = routes;
    this.doorbell = routes.doorbell();
    this.lock = lock;
    this.crowded = crowded;
    this.thread = new Thread(null, this, "gamelan-helper", 0, false);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** Says that there is work; urgent work should not wait for the end of a nap. */
  void summon(boolean urgent) {
    Duty now = duty;
    if (now == Duty.OFF || (urgent && now == Duty.NAPPING)) {
      duty = Duty.ATTENTIVE;
      doorbell.ring();
    }
  }

  /** The JVM is slow to exit while a thread sleeps in a system call, so this waits for the end. */
  void stop() {
    stopped = true;
    doorbell.ring();
    while (thread.isAlive() && thread != Thread.currentThread()) {
      LockSupport.parkNanos(LINGER_NANOS);
    }
  }

  @Override
  public void run() {
    long started = System.nanoTime();
    boolean biasAllowed = false;
    int idleNaps = NAPS_BEFORE_OFF;
    while (!stopped) {
      if (wasRung() || (!applicationPolled() && poller.needsHelper())) {
        attend();
        idleNaps = 0;
      } else if (!biasAllowed && System.nanoTime() - started >= BIAS_AFTER_NANOS) {
        biasAllowed = true;
        lock.allowBias();
      } else if (idleNaps++ < NAPS_BEFORE_OFF) {
        rest(Duty.NAPPING, NAP_NANOS);
      } else {
        rest(Duty.OFF, biasAllowed ? SLEEP_NANOS : BIAS_AFTER_NANOS);
      }
      if (poller.needsHelper()) {
        idleNaps = 0;
      }
    }
  }

  private void rest(Duty restingAs, long nanos) {
    duty = restingAs;
    // Work that came just before that store has not rung.
    doorbell.sleep(ringsHeard, poller.needsHelper() ? Math.min(nanos, NAP_NANOS) : nanos);
  }

  /** Polls and listens until nobody needs it, or the application polls again. */
  private void attend() {
    duty = Duty.ATTENTIVE;
    applicationPolled();
    while (drive() && !stopped && poller.needsHelper()) {
      wasRung();
      chase();
      listen(Math.min(SLEEP_NANOS, engine.inspection().idle()));
    }
    duty = Duty.NAPPING;
  }

  /** Polls until it has been quiet for a while. Returns false if the application took over. */
  private boolean drive() {
    long lastNews = System.nanoTime();
    boolean news = true;
    do {
      news = poll(news);
      if (news) {
        lastNews = System.nanoTime();
      } else {
        Thread.yield();
      }
      if (applicationPolled()) {
        return false;
      }
    } while (!stopped && (news || (!crowded && System.nanoTime() - lastNews < LINGER_NANOS)));
    return true;
  }

  /** A ring is answered by a chase, so two stuck helpers must not chase for every ring. */
  private void chase() {
    long now = System.nanoTime();
    if (movedSinceChase || now - lastChase >= CHASE_NANOS) {
      movedSinceChase = false;
      lastChase = now;
      poller.chaseStalledPeers();
    }
  }

  private void listen(long nanos) {
    doorbell.setListening(true);
    if (!stopped && !poll(true)) {
      routes.beforeSleep();
      doorbell.sleep(ringsHeard, SECOND_LOOK_NANOS);
      if (!wasRung() && !stopped && !poll(false)) {
        doorbell.sleep(ringsHeard, nanos);
      }
    }
    doorbell.setListening(false);
    wasRung();
    applicationPolled();
  }

  private boolean poll(boolean news) {
    boolean moved = poller.pollAsHelper(news);
    movedSinceChase |= moved;
    return moved;
  }

  private boolean wasRung() {
    int before = ringsHeard;
    ringsHeard = doorbell.rings();
    return ringsHeard != before;
  }

  /** Whether an application thread has polled since the last time that this was asked. */
  private boolean applicationPolled() {
    int before = pollsSeen;
    pollsSeen = poller.applicationPolls();
    return pollsSeen != before;
  }
}
