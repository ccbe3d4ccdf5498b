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
  private final int rank;
  private final Region own;
  private final Mailbox[] mailboxes;

  /** Creates this rank's mailbox. */
  public ProcessHost(int rank, int ranks) {
    this.rank = rank;
    this.own = Os.CURRENT.createShared(Mailbox.footprint(ranks));
    this.mailboxes = new Mailbox[ranks];
    mailboxes[rank] = new Mailbox(own, ranks);
    mailboxes[rank].setIdentity(Os.CURRENT.pid());
    Os.CURRENT.allowProcessAccess();
  }

  /** What the others need to reach this rank. */
  public String card() {
    return own.name();
  }

  /** Maps the others' mailboxes, given every rank's card. */
  public Transport connect(List<String> cards) {
    for (int other = 0; other < mailboxes.length; other++) {
      if (other != rank) {
        mailboxes[other] =
            new Mailbox(Os.CURRENT.attach(cards.get(other), own.bytes()), mailboxes.length);
      }
    }
    return new SharedMemoryTransport(new Processes(), rank);
  }

  /** Call once every rank has connected. */
  public void everyoneHasConnected() {
    own.dropName();
  }

  private final class Processes implements Host {
    @Override
    public int size() {
      return mailboxes.length;
    }

    @Override
    public long process(int rank) {
      return rank;
    }

    @Override
    public int rankOf(long process) {
      return Math.toIntExact(process);
    }

    @Override
    public Mailbox mailbox(int rank) {
      return mailboxes[rank];
    }

    @Override
    public PeerMemory memory(int rank) {
      return new OtherProcess(mailboxes[rank]);
    }

    @Override
    public Region createHeap(int rank, long bytes) {
      Region heap = Os.CURRENT.createShared(bytes);
      mailboxes[rank].setHeap(heap);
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
