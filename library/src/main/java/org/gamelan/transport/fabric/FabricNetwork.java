package org.gamelan.transport.fabric;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.error.MpiException;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.Losses;
import org.gamelan.transport.Network;
import org.gamelan.transport.Processes;
import org.gamelan.transport.StandInDoorbells;
import org.gamelan.transport.fabric.Packet.Errand;
import org.jspecify.annotations.Nullable;

/** One rank's links over the carrier, to the processes of its own job. */
final class FabricNetwork implements Network {
  private static final long RECALL_NANOS = 2_000_000_000;
  private static final long RECALL_PAUSE_NANOS = 20_000;

  final Steward steward;

  private final Carrier carrier;
  private final Traffic traffic;
  private final long[] job;
  private final @Nullable FabricLink[] links;
  private final StandInDoorbells doorbells = new StandInDoorbells();
  private final ArrayDeque<FabricLink> newlyHeard = new ArrayDeque<>();
  private final List<FabricLink> unsent = new ArrayList<>();
  private long polls;
  private boolean closed;

  FabricNetwork(Carrier carrier, long[] job, Doorbell doorbell, Losses losses) {
    this.carrier = carrier;
    this.job = job.clone();
    traffic = new Traffic(carrier);
    links = new FabricLink[job.length];
    steward = new Steward(carrier, traffic, job[carrier.rank], doorbell, losses);
    steward.start();
  }

  @Override
  public boolean reaches(long process) {
    return Processes.inSameJob(process, job[0]);
  }

  @Override
  public Link link(long process) {
    return linkTo(Processes.rank(process));
  }

  private FabricLink linkTo(int rank) {
    FabricLink link = links[rank];
    if (link == null) {
      link = new FabricLink(this, carrier, traffic, job[rank], doorbells.remote());
      links[rank] = link;
    }
    return link;
  }

  @Override
  public @Nullable Link accept() {
    return newlyHeard.poll();
  }

  long polls() {
    return polls;
  }

  @Override
  public void poll() {
    if (closed) {
      return;
    }
    polls++;
    steward.countPoll();
    if (!unsent.isEmpty()) {
      sendHeld();
    }
    synchronized (carrier) {
      traffic.poll();
      for (Packet packet = traffic.next(); packet != null; packet = traffic.next()) {
        handOut(packet);
      }
    }
  }

  private void handOut(Packet packet) {
    FabricLink link = linkTo(packet.rank);
    if (!link.take(packet)) {
      traffic.hasRead(packet);
    } else if (!link.accepted) {
      link.accepted = true;
      newlyHeard.add(link);
    }
  }

  private void sendHeld() {
    unsent.removeIf(
        link -> {
          link.listedAsUnsent = !link.flush();
          return !link.listedAsUnsent;
        });
    steward.setHolding(!unsent.isEmpty());
  }

  void noteUnsent(FabricLink link) {
    if (!link.listedAsUnsent) {
      link.listedAsUnsent = true;
      unsent.add(link);
      steward.setHolding(true);
    }
  }

  @Override
  public boolean isFlushed() {
    synchronized (carrier) {
      return closed || (unsent.isEmpty() && !traffic.isSending());
    }
  }

  @Override
  public void beforeSleep() {
    steward.takeOver();
  }

  /** A loan that the other end has matched is soon over. One that it never will is harmless. */
  @Override
  public void recallLoans() {
    long deadline = System.nanoTime() + RECALL_NANOS;
    try {
      synchronized (carrier) {
        if (closed) {
          return;
        }
        traffic.cancelCollecting();
        while ((traffic.isDoing(Errand.LENDING) || traffic.isDoing(Errand.COLLECTING))
            && deadline - System.nanoTime() > 0) {
          LockSupport.parkNanos(RECALL_PAUSE_NANOS);
          traffic.poll();
        }
      }
    } catch (MpiException carrierHasFailed) {
      // It moves nothing more.
    }
  }

  /**
   * There is nothing to agree on: the carrier outlives the rank, and delivers what it has taken.
   */
  @Override
  public void leave() {}

  @Override
  public boolean hasLeft() {
    return isFlushed();
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    synchronized (carrier) {
      for (FabricLink link : links) {
        if (link != null) {
          link.close();
        }
      }
      steward.rankHasFinalized();
    }
  }
}
