package org.gamelan.file.core;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.gamelan.file.FileMode;
import org.gamelan.file.transfer.Steps;
import org.gamelan.os.DiskErrors;
import org.gamelan.os.OpenFile;
import org.gamelan.os.Os;
import org.jspecify.annotations.Nullable;

/** One rank's open file, and what its modes allow. Thread-safe. */
public final class Storage {
  private static final int FILLING_BYTES = 1 << 20;

  final Path path;
  final OpenFile file;
  final Set<FileMode> modes;

  /** Whether all ranks read and write through one host's cache. */
  final boolean onOneHost;

  private final AtomicBoolean dirty = new AtomicBoolean();

  Storage(Path path, OpenFile file, Set<FileMode> modes, boolean onOneHost) {
    this.path = path;
    this.file = file;
    this.modes = modes;
    this.onOneHost = onOneHost;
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

  /** Puts this rank's changes on the device. */
  synchronized void flush() {
    if (dirty.getAndSet(false)) {
      file.sync();
    }
  }

  /** Makes other hosts' changes visible. A network file system checks its cache at each open. */
  void refresh() {
    if (!onOneHost) {
      boolean reads = !modes.contains(FileMode.WRITE_ONLY);
      // A file that has lost its name still serves through what is open.
      var _ =
          Steps.failureOf(
              () ->
                  Os.CURRENT.open(path, new OpenFile.Intent(reads, !reads, false, false)).close());
    }
  }

  /** Where the system cannot reserve room, writing takes it: the old bytes, then zeros. */
  void preallocate(long bytes) {
    if (file.reserve(bytes)) {
      return;
    }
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
