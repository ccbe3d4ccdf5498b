package org.gamelan.transport.shm;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import org.gamelan.os.Region;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.PeerMemory;

/** The ranks that share memory, and how one reaches another's. Ranks count from 0 on each host. */
abstract class Host {
  private final long[] processes;
  private final Mailbox[] mailboxes;

  /** The processes are in ascending order. */
  Host(long[] processes, Mailbox[] mailboxes) {
    this.processes = processes.clone();
    this.mailboxes = mailboxes;
  }

  final int size() {
    return processes.length;
  }

  final long process(int rank) {
    return processes[rank];
  }

  /** Negative for a process of another host. */
  final int rankOf(long process) {
    return Arrays.binarySearch(processes, process);
  }

  final Mailbox mailbox(int rank) {
    return mailboxes[rank];
  }

  /** A view, since ranks that are threads would each hold a copy. */
  final List<Doorbell> doorbells() {
    return new AbstractList<>() {
      @Override
      public Doorbell get(int rank) {
        return mailboxes[rank].doorbell();
      }

      @Override
      public int size() {
        return mailboxes.length;
      }
    };
  }

  abstract PeerMemory memory(int rank);

  abstract Region createHeap(int rank, long bytes);
}
