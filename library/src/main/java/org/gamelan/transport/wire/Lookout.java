package org.gamelan.transport.wire;

import java.util.concurrent.locks.LockSupport;
import org.gamelan.transport.Doorbell;

/**
 * The thread that rings the doorbell when a network needs attention and nobody polls. While
 * somebody does, it keeps out of the way.
 */
public abstract class Lookout implements Runnable {
  protected static final long TICK_NANOS = 1_000_000;

  private final Doorbell doorbell;
  private final Thread thread = Daemons.unstarted("lookout", this);
  private volatile boolean stopped;

  /** Counted without synchronization: only a change matters. */
  private int polls;

  protected Lookout(Doorbell doorbell) {
    this.doorbell = doorbell;
  }

  /**
   * Whether a poll would have something to do. It may wait for that, until {@link #stopLooking}.
   */
  protected abstract boolean findsWork();

  protected void stopLooking() {}

  /** Comes after each turn, and says whether that was a look. */
  protected void rest(boolean looked) {
    LockSupport.parkNanos(TICK_NANOS);
  }

  public final void start() {
    thread.start();
  }

  public final void countPoll() {
    polls++;
  }

  /** The polling has ended, so there is no need to wait for the tick. */
  public void takeOver() {
    LockSupport.unpark(thread);
  }

  public void stop() {
    stopped = true;
    stopLooking();
    LockSupport.unpark(thread);
    Daemons.awaitEnd(thread);
  }

  @Override
  public final void run() {
    int pollsSeen = polls;
    while (!stopped) {
      boolean looks = polls == pollsSeen || doorbell.isAsleep();
      pollsSeen = polls;
      if (looks && findsWork()) {
        if (doorbell.isAsleep()) {
          doorbell.announce();
        } else if (polls == pollsSeen) {
          doorbell.ring();
        }
      }
      rest(looks);
    }
  }
}
