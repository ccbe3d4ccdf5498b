package org.gamelan.file.core;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gamelan.error.MpiException;
import org.gamelan.file.FileMode;
import org.gamelan.os.DiskErrors;
import org.gamelan.os.OpenFile;
import org.jspecify.annotations.Nullable;

/** One rank's open file, and what its modes allow. Thread-safe. */
public final class Storage {
  /** How the ranks' caches of the file are related. */
  enum Caches {
    /** All ranks are on one host. */
    ONE,
    /** The file system keeps the hosts' caches in step. */
    COHERENT,
    /**
     * As on NFS, a cache can be stale, and a cached write is widened to its page, over the bytes of
     * other hosts. So the file is written through, and {@link #refresh} has work to do.
     */
    LOOSE
  }

  private static final int FILLING_BYTES = 1 << 20;

  final Path path;
  final OpenFile file;
  final Set<FileMode> modes;
  final Caches caches;

  private final Disks disks;
  private final AtomicBoolean dirty = new AtomicBoolean();
  private @Nullable MpiException failedFlush;

  Storage(Disks disks, Path path, OpenFile file, Set<FileMode> modes, Caches caches) {
    this.disks = disks;
    this.path = path;
    this.file = file;
    this.modes = modes;
    this.caches = caches;
  }

  public static void delete(@Nullable Path path) {
    Path checked = Opening.checkPath(path, "deleted");
    try {
      Files.delete(checked);
    } catch (IOException e) {
      throw DiskErrors.of(checked, "deleted", e);
    }
  }

  void checkAllows(boolean writing) {
    if (writing && modes.contains(FileMode.READ_ONLY)) {
      throw FileErrors.readOnly(path);
    } else if (!writing && modes.contains(FileMode.WRITE_ONLY)) {
      throw FileErrors.writeOnly(path);
    }
  }

  boolean isSequential() {
    return modes.contains(FileMode.SEQUENTIAL);
  }

  void checkSeekable() {
    if (isSequential()) {
      throw FileErrors.sequential(path);
    }
  }

  /** Follows a change, so that a flush that runs meanwhile does not pass for its own. */
  void changed() {
    if (!dirty.get()) {
      dirty.set(true);
    }
  }

  /** Puts this rank's changes on the device. The system tells of a loss once; this goes on. */
  synchronized void flush() {
    if (dirty.getAndSet(false)) {
      try {
        file.sync();
      } catch (MpiException e) {
        failedFlush = e;
        throw e;
      }
    }
    if (failedFlush != null) {
      throw FileErrors.lostEarlier(failedFlush);
    }
  }

  /** Flushes a file that is to stay, and closes it even if that fails. */
  void close() {
    try {
      if (!modes.contains(FileMode.DELETE_ON_CLOSE)) {
        flush();
      }
    } finally {
      file.close();
    }
  }

  /** Makes other hosts' changes visible. */
  void refresh() {
    if (caches == Caches.LOOSE) {
      disks.revisit(path, !modes.contains(FileMode.WRITE_ONLY));
      // That check can take another host's write for one that this host made at the same time.
      file.dropCache();
    }
  }

  /** Where the system cannot reserve room, writing takes it: the old bytes, then zeros. */
  void preallocate(long bytes) {
    if (file.reserve(bytes)) {
      return;
    }
    refresh();
    boolean reads = !modes.contains(FileMode.WRITE_ONLY);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment block = arena.allocate(Math.min(bytes, FILLING_BYTES));
      for (long at = reads ? 0 : file.size(); at < bytes; at += block.byteSize()) {
        MemorySegment part = block.asSlice(0, Math.min(block.byteSize(), bytes - at));
        part.asSlice(reads ? file.read(at, part) : 0).fill((byte) 0);
        file.write(at, part);
      }
    }
  }
}
