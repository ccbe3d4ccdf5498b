package org.gamelan.transport;

import java.lang.foreign.MemorySegment;

/** Ways into the memory of another rank of this host. */
public interface PeerMemory {
  /** Where the peer's heap is mapped here. The peer must have one, and be alive. */
  long heapAddress();

  /** Whether {@link #read} and {@link #write} work: containers often forbid them. */
  boolean reachesAnyAddress();

  /** Copies from an address of the peer's to native memory. Returns false if that failed. */
  boolean read(long peerAddress, MemorySegment to, long offset, long bytes);

  /** Copies from native memory to an address of the peer's. Returns false if that failed. */
  boolean write(long peerAddress, MemorySegment from, long offset, long bytes);
}
