package org.gamelan.os;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;

/** Copies a run of bytes with the routine that suits its length. */
public final class Copy {
  /** Linking and compiling the system's copy of arrays takes about as long as copying this much. */
  private static final long COLD_ARRAY_BYTES = 1 << 30;

  private static final long SYSTEM_COPY_FROM = 4096;
  private static final long SYSTEM_ARRAY_COPY_FROM = 8192;

  /** The collector cannot start while the system copies an array. */
  private static final long LONGEST_ARRAY_RUN = 4 << 20;

  private static final long FITS_CACHE = 4 << 20;

  /** Of the whole process, since its ranks share their compiled code. */
  private static final AtomicLong ARRAY_BYTES = new AtomicLong();

  private Copy() {}

  /** As safe as {@link MemorySegment#copy}, and throws as it does. The runs must not overlap. */
  public static void bulk(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    if (bytes < SYSTEM_COPY_FROM || !Os.CURRENT.copiesFaster() || to.isReadOnly()) {
      plain(from, fromOffset, to, toOffset, bytes);
    } else if (isRaw(from) && isRaw(to)) {
      Objects.checkFromIndexSize(fromOffset, bytes, from.byteSize());
      Objects.checkFromIndexSize(toOffset, bytes, to.byteSize());
      Os.CURRENT.copy(from.address() + fromOffset, to.address() + toOffset, bytes);
      Reference.reachabilityFence(from);
      Reference.reachabilityFence(to);
    } else if (!from.isNative() && leavesToSystem(to, bytes)) {
      Os.CURRENT.copyArray(from.asSlice(fromOffset, bytes), toOffset, true);
    } else if (!to.isNative() && leavesToSystem(from, bytes)) {
      Os.CURRENT.copyArray(to.asSlice(toOffset, bytes), fromOffset, false);
    } else {
      plain(from, fromOffset, to, toOffset, bytes);
    }
  }

  /** Counts a copy between an array and a segment, and says whether {@link Os} should make it. */
  @SuppressWarnings("ReferenceEquality") // Only in that segment is an offset an address.
  public static boolean leavesToSystem(MemorySegment other, long bytes) {
    if (bytes < SYSTEM_ARRAY_COPY_FROM || bytes > LONGEST_ARRAY_RUN || other != Raw.ALL) {
      return false;
    } else if (ARRAY_BYTES.get() < COLD_ARRAY_BYTES) {
      ARRAY_BYTES.addAndGet(bytes);
      return false;
    }
    return Os.CURRENT.copiesFaster();
  }

  /**
   * How much of a run the core that wrote it should copy, however idle another core is. If a
   * distant one read it, getting each line back would take longer than the copy.
   */
  public static long leftToWriter(long bytes) {
    return Os.CURRENT.copiesFaster() ? Math.min(bytes, FITS_CACHE) : 0;
  }

  /**
   * {@link MemorySegment#copy}, in one place: the quick compiler makes 30 KB of code of each use.
   */
  public static void plain(
      MemorySegment from, long fromOffset, MemorySegment to, long toOffset, long bytes) {
    MemorySegment.copy(from, fromOffset, to, toOffset, bytes);
  }

  /**
   * Whether the address alone will do. A fault in a truncated file is a crash in the system's copy.
   */
  private static boolean isRaw(MemorySegment segment) {
    return segment.isNative() && !segment.isMapped() && Scopes.staysAlive(segment);
  }
}
