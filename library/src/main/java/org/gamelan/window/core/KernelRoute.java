package org.gamelan.window.core;

import java.lang.foreign.MemorySegment;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.messaging.Peer;
import org.gamelan.os.Os;
import org.gamelan.transport.PeerMemory;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.AccessKind;

/**
 * Long puts and gets on a user's native memory, copied once by the kernel and with no help from the
 * target. Where the system forbids that, active messages do the same.
 */
final class KernelRoute {
  /** Below this, pinning the pages costs more than a second copy. */
  private static final int LEAST_BYTES = 16 * 1024;

  /** A target that is serving does not show that it waits, so one sighting counts for so long. */
  private static final long PRESENCE_NANOS = 1_000_000;

  private final Peer peer;
  private final PeerMemory memory;
  private final long address;

  /** A target that waits has a core to spare, and two fast copies beat one that pins its pages. */
  private final boolean prefersTarget;

  /** A hint, on which threads may race. */
  private long seenWaitingAt = System.nanoTime() - PRESENCE_NANOS;

  KernelRoute(Peer peer, PeerMemory memory, long address, boolean crowded) {
    this.prefersTarget = !crowded && Os.CURRENT.copiesFaster();
    this.peer = peer;
    this.memory = memory;
    this.address = address;
  }

  boolean suits(Access access) {
    return access.bytes() >= LEAST_BYTES
        && !access.kind().isAtomic()
        && access.isContiguous()
        && !(prefersTarget && isTargetWaiting());
  }

  private boolean isTargetWaiting() {
    long now = System.nanoTime();
    if (peer.doorbell().isWaiting()) {
      seenWaitingAt = now;
    }
    return now - seenWaitingAt < PRESENCE_NANOS;
  }

  /** Returns false if an access that {@link #suits} has to go another way after all. */
  boolean attempt(Access access) {
    boolean puts = access.kind() == AccessKind.PUT;
    Cursor buffer = puts ? access.origin : access.result;
    MemorySegment local = buffer.nativeSegment();
    if (local == null || peer.doorbell().isClosed() || !memory.reachesAnyAddress()) {
      return false;
    }
    long remote = address + access.firstByte();
    long offset = buffer.nativeAddress() - local.address();
    try {
      return puts
          ? memory.write(remote, local, offset, access.bytes())
          : memory.read(remote, local, offset, access.bytes());
    } catch (IllegalStateException closed) {
      throw BufferErrors.closed(closed);
    }
  }
}
