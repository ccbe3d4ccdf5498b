package org.gamelan.os;

import java.lang.foreign.MemorySegment;

/**
 * A file that is read and written at positions. Thread-safe. Unlike a channel, it ignores
 * interrupts. Every failure is an error of {@link DiskErrors}.
 */
public interface OpenFile {
  /**
   * What a file is opened for.
   *
   * @param exclusive whether it is an error that the file exists, if it is to be created
   * @param writesThrough whether each write is on the device when it returns
   */
  record Intent(
      boolean reads, boolean writes, boolean creates, boolean exclusive, boolean writesThrough) {
    public Intent(boolean reads, boolean writes, boolean creates, boolean exclusive) {
      this(reads, writes, creates, exclusive, false);
    }
  }

  /** Fills native memory, and returns the bytes read: fewer only at the end of the file. */
  long read(long position, MemorySegment to);

  /** Writes all of some native memory. */
  void write(long position, MemorySegment from);

  long size();

  /** Cuts the file short, or lengthens it with a hole. */
  void setSize(long bytes);

  /** Takes room on the disk for the first bytes. Returns false if the system has no way to. */
  boolean reserve(long bytes);

  /** Returns once what has been written is on the device. */
  void sync();

  /** Asks the system to forget the unchanged pages that it has cached, if it has a way to. */
  void dropCache();

  /** A second call does nothing. */
  void close();
}
