package org.gamelan.os;

import java.lang.foreign.MemorySegment;

/**
 * Mapped memory. It stays mapped while this object is reachable, so a thread that races with the
 * end of a job never touches unmapped pages.
 */
public class Region {
  /** A multiple of every page size in use. */
  public static final long PAGE = 64 * 1024;

  private final MemorySegment memory;
  private final String name;

  Region(MemorySegment memory, String name) {
    this.memory = memory;
    this.name = name;
  }

  public final long address() {
    return memory.address();
  }

  public final long bytes() {
    return memory.byteSize();
  }

  /** What another process gives to {@link Os#attach}; empty for a private region. */
  public final String name() {
    return name;
  }

  /** Says that no other process will attach from now on, so that the name can go. */
  public void dropName() {}

  /** Zeroes a range, and gives its whole pages back to the system where that is possible. */
  public final void clear(long offset, long bytes) {
    long end = offset + bytes;
    long firstPage = Math.min(end, Math.ceilDiv(offset, PAGE) * PAGE);
    long pagesEnd = Math.max(firstPage, end / PAGE * PAGE);
    zero(offset, firstPage - offset);
    if (pagesEnd > firstPage && !releasePages(firstPage, pagesEnd - firstPage)) {
      zeroWrittenPages(firstPage, pagesEnd);
    }
    zero(pagesEnd, end - pagesEnd);
  }

  /** Frees whole pages, which then read as zero. Returns false if the system cannot. */
  public boolean releasePages(long offset, long bytes) {
    return false;
  }

  /** Writing to the other pages would give a sparse file their room on the disk. */
  private void zeroWrittenPages(long start, long end) {
    MemorySegment blank = MemorySegment.ofArray(new byte[(int) PAGE]);
    for (long page = start; page < end; page += PAGE) {
      if (MemorySegment.mismatch(memory, page, page + PAGE, blank, 0, PAGE) >= 0) {
        zero(page, PAGE);
      }
    }
  }

  private void zero(long offset, long bytes) {
    memory.asSlice(offset, bytes).fill((byte) 0);
  }
}
