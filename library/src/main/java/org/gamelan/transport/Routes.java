package org.gamelan.transport;

import java.util.Arrays;
import java.util.List;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.os.Region;
import org.jspecify.annotations.Nullable;

/**
 * One rank's ways to all others: shared memory on its host, and else the first network that reaches
 * them. Callers hold one lock around everything but the doorbell and {@link #beforeSleep}.
 */
public final class Routes {
  private final Transport local;
  private final long[] hosts;
  private volatile Network[] networks = {};

  /** The hosts are those of the job's ranks, as {@link #host} names them; none if there is one. */
  public Routes(Transport local, long... hosts) {
    this.local = local;
    this.hosts = hosts.clone();
  }

  public void add(Network network) {
    Network[] more = Arrays.copyOf(networks, networks.length + 1);
    more[more.length - 1] = network;
    networks = more;
  }

  /** This process: see {@link Processes}. */
  public long self() {
    return local.self();
  }

  /** The same for the ranks that share memory, and for no others. */
  public long host() {
    return local.host();
  }

  /** Whether {@link #hostOf} tells the job's processes apart. */
  public boolean spansHosts() {
    return hosts.length > 0;
  }

  /** The {@link #host} of a process of this job, which must span hosts. */
  public long hostOf(long process) {
    return hosts[Processes.rank(process)];
  }

  /** The link to a process; the same one on every call. */
  public Link link(long process) {
    if (local.reaches(process)) {
      return local.link(process);
    }
    for (Network network : networks) {
      if (network.reaches(process)) {
        return network.link(process);
      }
    }
    throw new MpiException(
        ErrorClass.RANK,
        "a process of another job was addressed, but the jobs are not connected. Connect them"
            + " through a port first.");
  }

  /** See {@link Network#accept}. */
  public @Nullable Link accept() {
    Link link = local.accept();
    Network[] all = networks;
    for (int i = 0; link == null && i < all.length; i++) {
      link = all[i].accept();
    }
    return link;
  }

  /** See {@link Network#forget}. */
  public void forget(long process) {
    for (Network network : networks) {
      network.forget(process);
    }
  }

  /** See {@link Network#poll}. */
  public void poll() {
    for (Network network : networks) {
      network.poll();
    }
  }

  /** See {@link Network#isFlushed}. */
  public boolean isFlushed() {
    return Arrays.stream(networks).allMatch(Network::isFlushed);
  }

  /** See {@link Network#beforeSleep}. */
  public void beforeSleep() {
    for (Network network : networks) {
      network.beforeSleep();
    }
  }

  /** Where this rank sleeps, and says what it is doing. */
  public Doorbell doorbell() {
    return local.doorbell();
  }

  /** See {@link Transport#doorbellsOfHost}. */
  public List<Doorbell> doorbellsOfHost() {
    return local.doorbellsOfHost();
  }

  /** See {@link Transport#createHeap}. */
  public Region createHeap(long bytes) {
    return local.createHeap(bytes);
  }

  /** See {@link Network#recallLoans}. */
  public void recallLoans() {
    for (Network network : networks) {
      network.recallLoans();
    }
  }

  /** See {@link Network#leave}. */
  public void leave() {
    for (Network network : networks) {
      network.leave();
    }
  }

  /** See {@link Network#hasLeft}. */
  public boolean hasLeft() {
    boolean left = true;
    for (Network network : networks) {
      left &= network.hasLeft();
    }
    return left;
  }

  /** Tells the peers that this rank will read and write no more frames. */
  public void close() {
    local.close();
    for (Network network : networks) {
      network.close();
    }
  }
}
