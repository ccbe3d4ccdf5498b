package org.gamelan.transport.shm;

import org.gamelan.os.Region;
import org.gamelan.transport.PeerMemory;

/** The ranks that share memory, and how one reaches another's. Ranks count from 0 on each host. */
interface Host {
  int size();

  long process(int rank);

  int rankOf(long process);

  Mailbox mailbox(int rank);

  PeerMemory memory(int rank);

  Region createHeap(int rank, long bytes);
}
