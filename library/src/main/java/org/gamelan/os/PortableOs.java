package org.gamelan.os;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.settings.Setting;

/** Any system, through the JDK alone: mapped temporary files, and naps in place of a futex. */
final class PortableOs implements Os {
  private static final long SHORTEST_NAP_NANOS = 50_000;
  private static final long LONGEST_NAP_NANOS = 2_000_000;
  private static final long MEMORY_LIMIT = 64L << 30;

  /** A sparse file in a folder that only its owner may enter. */
  private static final class FileRegion extends Region {
    FileRegion(MemorySegment memory, Path file) {
      super(memory, file.toString());
    }

    @Override
    public void dropName() {
      File file = new File(name());
      if (file.delete()) {
        file.getParentFile().delete();
      }
    }
  }

  @Override
  public Region createPrivate(long bytes) {
    try {
      // Windows deletes a mapped file only if it was opened this way.
      Path folder = newFolder();
      MemorySegment memory =
          map(folder.resolve("memory"), bytes, CREATE_NEW, SPARSE, READ, WRITE, DELETE_ON_CLOSE);
      folder.toFile().delete();
      return new Region(memory, "");
    } catch (IOException e) {
      throw OsErrors.cannotCreate(bytes, e);
    }
  }

  private static Path newFolder() throws IOException {
    // A rank's child can outlive the job, and with it the job's folder.
    String given = Setting.MEMORY_FOLDER.value();
    Path parent =
        Path.of(
            !given.isEmpty() && new File(given).isDirectory()
                ? given
                : System.getProperty("java.io.tmpdir"));
    Path folder = Files.createTempDirectory(parent, "gamelan");
    folder.toFile().deleteOnExit();
    return folder;
  }

  @Override
  public Region createShared(long bytes) {
    try {
      Path folder = newFolder();
      Path file = folder.resolve("memory");
      file.toFile().deleteOnExit();
      return new FileRegion(map(file, bytes, CREATE_NEW, SPARSE, READ, WRITE), file);
    } catch (IOException e) {
      throw OsErrors.cannotCreate(bytes, e);
    }
  }

  @Override
  public Region attach(String name, long bytes) {
    try {
      return new Region(map(Path.of(name), bytes, READ, WRITE), name);
    } catch (IOException e) {
      throw OsErrors.cannotAttach(name, e);
    }
  }

  private static MemorySegment map(Path file, long bytes, OpenOption... options)
      throws IOException {
    // A pending interrupt would close the channel.
    boolean interrupted = Thread.interrupted();
    try (FileChannel channel = FileChannel.open(file, options)) {
      return channel.map(FileChannel.MapMode.READ_WRITE, 0, bytes, Arena.ofAuto());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public OpenFile open(Path path, OpenFile.Intent intent) {
    return new PortableFile(path, intent);
  }

  @Override
  public long pid() {
    return ProcessHandle.current().pid();
  }

  @Override
  public String hostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return "localhost";
    }
  }

  @Override
  public String machine() {
    return hostName();
  }

  @Override
  public String compartment() {
    return "";
  }

  @Override
  public long memoryLimit() {
    return MEMORY_LIMIT;
  }

  @Override
  public void sleepWhile(long address, int value, long nanos) {
    long start = System.nanoTime();
    long nap = SHORTEST_NAP_NANOS;
    while (Raw.getIntVolatile(address) == value && System.nanoTime() - start < nanos) {
      LockSupport.parkNanos(nap);
      nap = Math.min(LONGEST_NAP_NANOS, 2 * nap);
    }
  }

  @Override
  public void wake(long address) {
    // Sleepers see the new value after their current nap.
  }

  @Override
  public int currentCore() {
    return -1;
  }

  @Override
  public BitSet allowedCores() {
    return new BitSet();
  }

  @Override
  public void moveToCore(int core) {}

  @Override
  public boolean canFenceAllThreads() {
    return false;
  }

  @Override
  public void fenceAllThreads() {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean copiesFaster() {
    return false;
  }

  @Override
  public void copy(long from, long to, long bytes) {
    MemorySegment.copy(Raw.ALL, from, Raw.ALL, to, bytes);
  }

  @Override
  public void copyArray(MemorySegment run, long address, boolean fromArray) {
    MemorySegment raw = Raw.ALL.asSlice(address, run.byteSize());
    Copy.plain(fromArray ? run : raw, 0, fromArray ? raw : run, 0, run.byteSize());
  }

  @Override
  public void allowProcessAccess() {}

  @Override
  public boolean readProcess(long pid, long remote, MemorySegment to, long offset, long bytes) {
    return false;
  }

  @Override
  public boolean writeProcess(long pid, long remote, MemorySegment from, long offset, long bytes) {
    return false;
  }
}
