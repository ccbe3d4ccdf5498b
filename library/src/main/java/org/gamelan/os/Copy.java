package org.gamelan.os;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Objects;

/** Copies a run of bytes with the routine that suits its length. */
public final class Copy {
  private static final long SYSTEM_COPY_FROM = 4096;

  private Copy() {}

  /** As safe as {@link MemorySegment#copy}, and throws as it does. The runs must not overlap. */
  public static void bulk(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    if (bytes < SYSTEM_COPY_FROM
        || !Os.CURRENT.copiesFaster()
        || !isRaw(from)
        || !isRaw(to)
        || to.isReadOnly()) {
      plain(from, fromOffset, to, toOffset, bytes);
    } else {

      Objects.checkFromIndexSize(fromOffset, bytes, from.byteSize());
      Objects.checkFromIndexSize(toOffset, bytes, to.byteSize());
      Os.CURRENT.copy(from.address() + fromOffset, to.address() + toOffset, bytes);
      Reference.reachabilityFence(from);
      Reference.reachabilityFence(to);
    }
  }

  /**
   * {@link MemorySegment#copy}, in one place: the quick compiler makes 30 KB of code of each use.
   */
  public static void plain(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    MemorySegment.copy(from, fromOffset, to, toOffset, bytes);
  }

  /**
   * Whether the address alone will do. A fault in a truncated file is a crash in the system's copy,
   * and handing it part of an array would allocate.
   */
  private static boolean isRaw(MemorySegment segment) {
    return segment.isNative() && !segment.isMapped() && Scopes.staysAlive(segment);
  }
}
