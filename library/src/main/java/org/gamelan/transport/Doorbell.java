package org.gamelan.transport;

import java.lang.ref.Reference;
import org.gamelan.os.Os;
import org.gamelan.os.Raw;
import org.gamelan.os.Region;

/** A few shared words through which a rank is woken, and says what it is doing. Thread-safe. */
public final class Doorbell {
  /** Bytes that a doorbell occupies. */
  public static final int BYTES = 256;

  // Senders read the first two as one word after every frame, so WAITING, which changes often, is
  // two lines away.
  private static final int LISTENING = 0;
  private static final int NAPPING = 4;
  private static final int CLOSED = 8;
  private static final int RINGS = 12;
  private static final int WAITING = 128;
  private static final int CORE = 192;
  private static final int CORE_NOTED_AT = 200;

  private final Region region;
  private final long address;

  public Doorbell(Region region, long offset) {
    this.region = region;
    this.address = region.address() + offset;
  }

  /**
   * Wakes the rank if it sleeps until news arrives. There is no fence between the news and this
   * check, since that would cost every message a round trip: the sleeper looks again after a nap.
   */
  public void announce() {
    if (isAsleep()) {
      wakeSleepers();
    }
  }

  private void wakeSleepers() {
    if (Raw.compareAndSetInt(address + NAPPING, 1, 0)) {
      Os.CURRENT.wake(address + NAPPING);
    }
    if (Raw.compareAndSetInt(address + LISTENING, 1, 0)) {
      ring();
    }
  }

  /**
   * Says that an application thread is about to {@link #nap}, once it has looked for news again.
   */
  public void prepareNap() {
    Raw.setIntVolatile(address + NAPPING, 1);
  }

  /** Sleeps until news is announced, or for at most so long. It leaves the helper thread asleep. */
  public void nap(long nanos) {
    Os.CURRENT.sleepWhile(address + NAPPING, 1, nanos);
    Reference.reachabilityFence(region);
  }

  /** Takes back {@link #prepareNap}, where no announcement has. */
  public void endNap() {
    if (Raw.getInt(address + NAPPING) != 0) {
      Raw.setIntRelease(address + NAPPING, 0);
    }
  }

  /** Wakes the rank's helper thread, whether it listens or not. */
  public void ring() {
    Raw.getAndAddInt(address + RINGS, 1);
    Os.CURRENT.wake(address + RINGS);
    Reference.reachabilityFence(region);
  }

  /** How often the bell has rung. */
  public int rings() {
    return Raw.getIntVolatile(address + RINGS);
  }

  /** Sleeps until the bell has rung more often than that, or for at most so long. */
  public void sleep(int ringsHeard, long nanos) {
    Os.CURRENT.sleepWhile(address + RINGS, ringsHeard, nanos);
    Reference.reachabilityFence(region);
  }

  /** Says whether {@link #announce} should ring. The first announcement turns this off. */
  public void setListening(boolean listening) {
    if (isListening() != listening) {
      Raw.setIntVolatile(address + LISTENING, listening ? 1 : 0);
    }
  }

  public boolean isListening() {
    return Raw.getIntVolatile(address + LISTENING) != 0;
  }

  /** Whether a thread of the rank waits for {@link #announce}. */
  public boolean isAsleep() {
    return Raw.getLongAcquire(address + LISTENING) != 0;
  }

  /** A hint for peers: a thread of this rank is polling, so it needs no ringing. */
  public void setWaiting(boolean waiting) {
    Raw.setIntRelease(address + WAITING, waiting ? 1 : 0);
  }

  public boolean isWaiting() {
    return Raw.getIntVolatile(address + WAITING) != 0;
  }

  /** A hint for peers: the core on which this rank waited at that {@link System#nanoTime}. */
  public void noteCore(int core, long now) {
    Raw.setInt(address + CORE, core);
    Raw.setLongRelease(address + CORE_NOTED_AT, now);
  }

  /** The core that the rank has noted since that time, or -1. */
  public int coreSince(long time) {
    return Raw.getLongAcquire(address + CORE_NOTED_AT) - time > 0 ? Raw.getInt(address + CORE) : -1;
  }

  /** Says that the rank has finalized. Its last frame was published before. */
  public void setClosed() {
    Raw.setIntVolatile(address + CLOSED, 1);
  }

  public boolean isClosed() {
    return Raw.getIntVolatile(address + CLOSED) != 0;
  }
}
