package org.gamelan.transport.fabric;

import java.lang.foreign.Arena;
import java.util.BitSet;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.error.MpiException;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Loans;
import org.gamelan.transport.Losses;
import org.gamelan.transport.fabric.Packet.Errand;
import org.gamelan.transport.wire.Lookout;

/**
 * The thread that keeps the carrier going while nobody polls. A carrier has nothing to sleep on, so
 * it looks often after news, and then once a tick. After the rank has finalized it stands in for
 * it: it drops what comes, and answers each new sender with the rank's farewell.
 */
final class Steward extends Lookout {
  private static final long SHORTEST_PAUSE_NANOS = 10_000;

  /** A pause is this part of the time since the last news, which bounds what it adds to a wait. */
  private static final int PAUSES_PER_SILENCE = 8;

  /** A shorter job has no search for deadlocks, and so needs no greetings. */
  private static final long GREET_AFTER_NANOS = 250_000_000;

  private final Carrier carrier;
  private final Traffic traffic;
  private final long self;
  private final Losses losses;
  private final long started = System.nanoTime();
  private final BitSet toldFarewell = new BitSet();
  private volatile boolean holding;
  private long lastNews = started;

  // Under the carrier's monitor.
  private boolean hasFinalized;
  private boolean isSilent;
  private boolean hasFailed;

  Steward(Carrier carrier, Traffic traffic, long self, Doorbell doorbell, Losses losses) {
    super(doorbell);
    this.carrier = carrier;
    this.traffic = traffic;
    this.self = self;
    this.losses = losses;
  }

  /** Says whether a link holds frames that only a poll will send. */
  void setHolding(boolean holds) {
    holding = holds;
  }

  @Override
  protected boolean findsWork() {
    synchronized (carrier) {
      try {
        if (hasFailed) {
          return false;
        } else if (hasFinalized) {
          standIn();
          return false;
        }
        traffic.poll();
        greetNextLower();
      } catch (MpiException e) {
        hasFailed = true;
        losses.hostLost(self, e.explanation());
      }
      if (traffic.hasUnread() || traffic.isBusy()) {
        lastNews = System.nanoTime();
      }
      return traffic.hasUnread() || holding;
    }
  }

  @Override
  protected void rest(boolean looked) {
    long now = System.nanoTime();
    if (looked) {
      LockSupport.parkNanos(
          Math.clamp((now - lastNews) / PAUSES_PER_SILENCE, SHORTEST_PAUSE_NANOS, TICK_NANOS));
    } else {
      super.rest(false);
      lastNews = System.nanoTime();
    }
  }

  /**
   * The lowest rank that has not finalized leads the search for deadlocks. Each rank follows the
   * nearest such one below it, and so knows when it has become the lowest.
   */
  private void greetNextLower() {
    int lower = traffic.finalized.previousClearBit(carrier.rank - 1);
    if (lower >= 0
        && !traffic.acquainted.get(lower)
        && System.nanoTime() - started > GREET_AFTER_NANOS) {
      traffic.sign(lower, Packet.GREETING, false);
    }
  }

  /** The caller holds the carrier's monitor. */
  void rankHasFinalized() {
    hasFinalized = true;
    sayFarewell();
  }

  private void sayFarewell() {
    if (!isSilent && !toldFarewell.equals(traffic.acquainted)) {
      for (int rank : traffic.acquainted.stream().toArray()) {
        if (!toldFarewell.get(rank) && !traffic.finalized.get(rank)) {
          traffic.sign(rank, Packet.FAREWELL, false);
        }
        toldFarewell.set(rank);
      }
    }
  }

  private void standIn() {
    traffic.poll();
    for (Packet packet = traffic.next(); packet != null; packet = traffic.next()) {
      traffic.hasRead(packet);
      lastNews = System.nanoTime();
    }
    sayFarewell();
    for (Loans.Kind kind : Loans.Kind.values()) {
      long bytes = carrier.probe(Traffic.tagOf(kind));
      if (bytes >= 0) {
        // Only a job that has failed leaves a long one behind.
        int sender = carrier.source();
        boolean fits = bytes <= Packet.LARGEST_BLOCK;
        Packet notice = traffic.notice(sender, 0, 0, fits ? (int) bytes : 0);
        long address = fits ? notice.address : Arena.global().allocate(bytes).address();
        traffic.move(Errand.STAGING, kind, address, bytes, notice);
      }
    }
  }

  /**
   * Sends this rank's last packets, once every rank has finalized. When the traffic is {@link
   * #isQuiet} after that, all that it has sent has been matched.
   */
  void fallSilent() {
    synchronized (carrier) {
      isSilent = true;
      for (int rank : traffic.acquainted.stream().toArray()) {
        traffic.sign(rank, Packet.GREETING, true);
      }
    }
  }

  /** The caller holds the carrier's monitor. */
  boolean isQuiet() {
    standIn();
    return !traffic.isBusy();
  }
}
