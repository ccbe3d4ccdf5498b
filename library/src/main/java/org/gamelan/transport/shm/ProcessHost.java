package org.gamelan.transport.shm;

import java.util.List;
import org.gamelan.os.Os;
import org.gamelan.os.Region;
import org.gamelan.transport.PeerMemory;
import org.gamelan.transport.Transport;
import org.jspecify.annotations.Nullable;

/**
 * Ranks that are processes of this host. Each maps every mailbox at the start, so that what a rank
 * has sent can still be read after it has gone, and finalizing need not wait for the others.
 */
public final class ProcessHost {
  private final Region own;

  /** Creates this rank's mailbox, with room for any number of the job's ranks on this host. */
  public ProcessHost(int jobSize) {
    long bytes = 0;
    for (int ranks = 1; ranks <= jobSize; ranks++) {
      bytes = Math.max(bytes, Mailbox.footprint(ranks));
    }
    this.own = Os.CURRENT.createShared(bytes);
    Mailbox.claim(own, 1);
    Os.CURRENT.allowProcessAccess();
  }

  /** What the others need to reach this rank. */
  public String card() {
    return own.name();
  }

  /** Maps the others' mailboxes, given the host's processes in ascending order, and their cards. */
  public Transport connect(long self, long[] processes, List<String> cards) {
    var mailboxes = new Mailbox[processes.length];
    for (int rank = 0; rank < mailboxes.length; rank++) {
      Region region =
          processes[rank] == self ? own : Os.CURRENT.attach(cards.get(rank), own.bytes());
      mailboxes[rank] = new Mailbox(region, mailboxes.length);
    }
    var host = new Processes(processes, mailboxes);
    return new SharedMemoryTransport(host, host.rankOf(self));
  }

  /** Call once every rank has connected. */
  public void everyoneHasConnected() {
    own.dropName();
  }

  private static final class Processes extends Host {
    Processes(long[] processes, Mailbox[] mailboxes) {
      super(processes, mailboxes);
    }

    @Override
    PeerMemory memory(int rank) {
      return new OtherProcess(mailbox(rank));
    }

    @Override
    Region createHeap(int rank, long bytes) {
      Region heap = Os.CURRENT.createShared(bytes);
      mailbox(rank).setHeap(heap);
      return heap;
    }
  }

  private static final class OtherProcess extends KernelCopy {
    private final Mailbox owner;
    private @Nullable Region heap;
    private volatile long heapAddress;

    OtherProcess(Mailbox owner) {
      super(owner);
      this.owner = owner;
    }

    @Override
    public long heapAddress() {
      return heapAddress != 0 ? heapAddress : attachHeap();
    }

    private synchronized long attachHeap() {
      if (heap == null) {
        heap = Os.CURRENT.attach(owner.heapName(), owner.heapBytes());
        heapAddress = heap.address();
      }
      return heapAddress;
    }
  }
}
