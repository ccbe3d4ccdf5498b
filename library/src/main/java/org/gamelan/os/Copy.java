package org.gamelan.os;

import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** Copies a run of bytes with the routine that suits its length. */
public final class Copy {
  private static final long SYSTEM_COPY_FROM = 4096;

  private Copy() {}

  /** As safe as {@link MemorySegment#copy}, and throws as it does. The runs must not overlap. */
  public static void bulk(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    // A fault in a truncated file is an exception in the JDK's copy, and a crash in the system's.
    if (bytes < SYSTEM_COPY_FROM
        || from.isMapped()
        || to.isMapped()
        || to.isReadOnly()
        || !Os.CURRENT.copiesFaster()) {
      MemorySegment.copy(from, fromOffset, to, toOffset, bytes);
    } else {
      Objects.checkFromIndexSize(fromOffset, bytes, from.byteSize());
      Objects.checkFromIndexSize(toOffset, bytes, to.byteSize());
      Os.CURRENT.copy(from, fromOffset, to, toOffset, bytes);
    }
  }
}
