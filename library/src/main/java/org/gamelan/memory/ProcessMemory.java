package org.gamelan.memory;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.gamelan.os.Region;

/** What outlives a rank and its heap. There is one for the process, as there is one collector. */
final class ProcessMemory {
  static final ProcessMemory ONE = new ProcessMemory();

  /** Garbage in a heap puts no pressure on the collector, so growth past this asks for it. */
  private static final long FIRST_COLLECTION_AT = 256 << 20;

  private final Set<Region> everlasting = ConcurrentHashMap.newKeySet();
  private long used;
  private long nextCollectionAt = FIRST_COLLECTION_AT;

  private ProcessMemory() {}

  void keepForEver(Region region) {
    everlasting.add(region);
  }

  /** Whether garbage should be looked for before that much more is taken. */
  synchronized boolean isCollectionDue(long bytes) {
    if (used == 0 || bytes <= nextCollectionAt - used) {
      return false;
    }
    nextCollectionAt = Math.max(FIRST_COLLECTION_AT, 2 * used);
    return true;
  }

  synchronized void taken(long bytes) {
    used += bytes;
  }

  synchronized void given(long bytes) {
    used -= bytes;
    nextCollectionAt = Math.clamp(2 * used, FIRST_COLLECTION_AT, nextCollectionAt);
  }
}
