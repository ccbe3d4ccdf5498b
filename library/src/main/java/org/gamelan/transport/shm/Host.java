package org.gamelan.transport.shm;

import java.util.Arrays;
import org.gamelan.os.Region;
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

  abstract PeerMemory memory(int rank);

  abstract Region createHeap(int rank, long bytes);
}
