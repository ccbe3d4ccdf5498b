package org.gamelan.file.core;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.os.DiskErrors;
import org.gamelan.os.OpenFile;

/**
 * A model of an NFS client with one file of one page. The page is cached until the next open, a
 * cached write sends all of it, and a name that was once missing stays so unless it is created.
 */
final class NfsHost extends Disks {
  int flushes;
  boolean losesNextFlush;

  private final MemorySegment page = Arena.ofAuto().allocate(4096);
  private long cached = -1;
  private boolean dirty;
  private boolean missing;

  @Override
  boolean isCoherent(Path path) {
    missing = Files.notExists(path);
    return false;
  }

  @Override
  OpenFile open(Path path, OpenFile.Intent intent) {
    if (Files.isDirectory(path)) {
      return super.open(path, intent);
    } else if (missing && !intent.creates()) {
      throw DiskErrors.of(path, "opened", new NoSuchFileException(path.toString()));
    }
    missing = false;
    var file = new Cached(super.open(path, intent), intent.writesThrough());
    file.dropCache();
    return file;
  }

  private final class Cached implements OpenFile {
    private final OpenFile server;
    private final boolean writesThrough;

    Cached(OpenFile server, boolean writesThrough) {
      this.server = server;
      this.writesThrough = writesThrough;
    }

    @Override
    public long size() {
      if (cached < 0) {
        cached = server.read(0, page.fill((byte) 0));
      }
      return cached;
    }

    @Override
    public long read(long position, MemorySegment to) {
      long bytes = Math.clamp(size() - position, 0, to.byteSize());
      MemorySegment.copy(page, JAVA_BYTE, position, to, JAVA_BYTE, 0, bytes);
      return bytes;
    }

    @Override
    public void write(long position, MemorySegment from) {
      cached = Math.max(size(), position + from.byteSize());
      page.asSlice(position).copyFrom(from);
      dirty = !writesThrough;
      if (writesThrough) {
        server.write(position, from);
      }
    }

    @Override
    public void setSize(long bytes) {
      server.setSize(bytes);
    }

    @Override
    public boolean reserve(long bytes) {
      return false;
    }

    @Override
    public void sync() {
      flushes++;
      if (losesNextFlush) {
        losesNextFlush = false;
        throw new MpiException(ErrorClass.NO_SPACE, "the server is full.");
      } else if (dirty) {
        dirty = false;
        server.write(0, page.asSlice(0, cached));
      }
    }

    @Override
    public void dropCache() {
      cached = dirty ? cached : -1;
    }

    @Override
    public void close() {
      server.close();
    }
  }
}
