package org.gamelan.os;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;

/** The JDK's one kind of file that no interrupt closes. Its calls take turns at its pointer. */
final class PortableFile implements OpenFile {
  private static final int RELAY_BYTES = 256 << 10;

  private final Path path;
  private final RandomAccessFile file;
  private final byte[] relay = new byte[RELAY_BYTES];

  private interface Call {
    long make() throws IOException;
  }

  PortableFile(Path path, Intent intent) {
    this.path = path;
    var options = new HashSet<OpenOption>();
    options.add(intent.writes() ? StandardOpenOption.WRITE : StandardOpenOption.READ);
    if (intent.creates()) {
      options.add(intent.exclusive() ? StandardOpenOption.CREATE_NEW : StandardOpenOption.CREATE);
    }
    try {
      // Only a channel can be told whether to create, and says why it fails.
      Files.newByteChannel(path, options).close();
      String writing = intent.writesThrough() ? "rwd" : "rw";
      file = new RandomAccessFile(path.toFile(), intent.writes() ? writing : "r");
    } catch (IOException e) {
      throw DiskErrors.of(path, "opened", e);
    }
  }

  @Override
  public long read(long position, MemorySegment to) {
    return call(
        "read",
        () -> {
          file.seek(position);
          long done = 0;
          while (done < to.byteSize()) {
            int count = file.read(relay, 0, (int) Math.min(RELAY_BYTES, to.byteSize() - done));
            if (count < 0) {
              break;
            }
            MemorySegment.copy(relay, 0, to, ValueLayout.JAVA_BYTE, done, count);
            done += count;
          }
          return done;
        });
  }

  @Override
  public void write(long position, MemorySegment from) {
    call(
        "written",
        () -> {
          file.seek(position);
          for (long done = 0; done < from.byteSize(); done += RELAY_BYTES) {
            int count = (int) Math.min(RELAY_BYTES, from.byteSize() - done);
            MemorySegment.copy(from, ValueLayout.JAVA_BYTE, done, relay, 0, count);
            file.write(relay, 0, count);
          }
          return 0;
        });
  }

  @Override
  public long size() {
    return call("measured", file::length);
  }

  @Override
  public void setSize(long bytes) {
    call(
        "resized",
        () -> {
          file.setLength(bytes);
          return 0;
        });
  }

  @Override
  public boolean reserve(long bytes) {
    return false;
  }

  @Override
  public void sync() {
    call(
        "flushed",
        () -> {
          // A device such as /dev/null has nothing to flush, and no length.
          if (file.length() > 0 || Files.isRegularFile(path)) {
            file.getFD().sync();
          }
          return 0;
        });
  }

  @Override
  public void dropCache() {}

  @Override
  public void close() {
    call(
        "closed",
        () -> {
          file.close();
          return 0;
        });
  }

  private synchronized long call(String deed, Call call) {
    try {
      return call.make();
    } catch (IOException e) {
      throw DiskErrors.of(path, deed, e);
    }
  }
}
