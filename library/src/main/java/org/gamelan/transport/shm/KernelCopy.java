package org.gamelan.transport.shm;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.os.Os;
import org.gamelan.settings.Setting;
import org.gamelan.transport.PeerMemory;
import org.jspecify.annotations.Nullable;

/** Reaches a peer's ordinary native memory by asking the kernel to copy. */
abstract class KernelCopy implements PeerMemory {
  private final Mailbox owner;
  private volatile @Nullable Boolean works;

  KernelCopy(Mailbox owner) {
    this.owner = owner;
  }

  @Override
  public final boolean reachesAnyAddress() {
    Boolean known = works;
    if (known == null) {
      known = Setting.CROSS_MEMORY.isOn() && findsLandmark();
      works = known;
    }
    return known;
  }

  /** Checking the value also shows that the id means the same process to both of us. */
  private boolean findsLandmark() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment word = arena.allocate(JAVA_LONG);
      return read(owner.landmark(), word, 0, Long.BYTES)
          && word.get(JAVA_LONG, 0) == owner.landmark()
          && write(owner.landmark(), word, 0, Long.BYTES);
    }
  }

  @Override
  public final boolean read(long peerAddress, MemorySegment to, long offset, long bytes) {
    return Os.CURRENT.readProcess(owner.pid(), peerAddress, to, offset, bytes);
  }

  @Override
  public final boolean write(long peerAddress, MemorySegment from, long offset, long bytes) {
    return Os.CURRENT.writeProcess(owner.pid(), peerAddress, from, offset, bytes);
  }
}
