package org.gamelan.transport.shm;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.gamelan.os.Os;
import org.gamelan.os.Region;
import org.gamelan.transport.PeerMemory;
import org.gamelan.transport.Transport;

/** Ranks that are threads of this process. */
public final class ThreadHost {
  private final Region[] regions;
  private final Mailbox[] mailboxes;
  private final AtomicReferenceArray<Region> heaps;
  private final Host host;

  /** The processes are in ascending order. */
  public ThreadHost(long[] processes) {
    int ranks = processes.length;
    regions = new Region[ranks];
    mailboxes = new Mailbox[ranks];
    heaps = new AtomicReferenceArray<>(ranks);
    for (int rank = 0; rank < ranks; rank++) {
      regions[rank] = Os.CURRENT.createPrivate(Mailbox.footprint(ranks));
      mailboxes[rank] = Mailbox.claim(regions[rank], ranks);
    }
    host = new Threads(processes);
  }

  /** The transport of one rank. Ask once for each. */
  public Transport transport(int rank) {
    return new SharedMemoryTransport(host, rank);
  }

  /** Gives the mailboxes' pages back without waiting for a collection. Every rank has ended. */
  public void release() {
    for (Region region : regions) {
      region.releasePages(0, region.bytes());
    }
  }

  private final class Threads extends Host {
    Threads(long[] processes) {
      super(processes, mailboxes);
    }

    @Override
    PeerMemory memory(int rank) {
      return new SameProcess(rank);
    }

    @Override
    Region createHeap(int rank, long bytes) {
      // The ranks' heaps share one address space of 2^47 bytes.
      long share = (1L << 45) / size() / Region.PAGE * Region.PAGE;
      Region heap = Os.CURRENT.createPrivate(Math.min(bytes, share));
      heaps.set(rank, heap);
      return heap;
    }
  }

  /** Through the kernel, like a process: memory that its owner has just closed is then no crash. */
  private final class SameProcess extends KernelCopy {
    private final int rank;

    SameProcess(int rank) {
      super(mailboxes[rank]);
      this.rank = rank;
    }

    @Override
    public long heapAddress() {
      return Objects.requireNonNull(heaps.get(rank)).address();
    }
  }
}
