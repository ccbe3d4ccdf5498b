package org.gamelan.os;

import static org.gamelan.os.Libc.syscall;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.gamelan.os.Libc.Platform;

/**
 * A mapping of anonymous memory. A shared one is a {@code memfd}, which peers open through {@code
 * /proc}: nothing outlives the processes, and the size of {@code /dev/shm} is no limit.
 */
final class LinuxRegion extends Region {
  private static final long NO_FILE = -1;
  private static final long READ_WRITE = 3;
  private static final long MAP_SHARED = 0x1;
  private static final long MAP_PRIVATE_ANONYMOUS = 0x22;
  private static final long MAP_NORESERVE = 0x4000;
  private static final long MADV_DONTNEED = 4;
  private static final long MADV_REMOVE = 9;
  private static final long MADV_DONTDUMP = 16;
  private static final long MFD_CLOEXEC = 1;
  private static final long AT_FDCWD = -100;
  private static final long O_RDWR_CLOEXEC = 0x80002;
  private static final long OWNER_ONLY = 0600;

  /** What is given back once the region is unreachable. */
  private record Cleanup(AtomicLong file) implements Consumer<MemorySegment> {
    @Override
    public void accept(MemorySegment memory) {
      Libc.munmap(memory.address(), memory.byteSize());
      closeFile();
    }

    void closeFile() {
      long descriptor = file.getAndSet(NO_FILE);
      if (descriptor != NO_FILE) {
        syscall(Platform.CLOSE, descriptor, 0, 0);
      }
    }
  }

  private final Cleanup cleanup;

  private LinuxRegion(long bytes, String name, Cleanup cleanup) {
    super(map(bytes, cleanup), name);
    this.cleanup = cleanup;
  }

  static Region createPrivate(long bytes) {
    return new LinuxRegion(bytes, "", new Cleanup(new AtomicLong(NO_FILE)));
  }

  static Region createShared(long bytes) {
    long file;
    try (Arena arena = Arena.ofConfined()) {
      file =
          syscall(Platform.MEMFD_CREATE, arena.allocateFrom("gamelan").address(), MFD_CLOEXEC, 0);
    }
    var cleanup = new Cleanup(new AtomicLong(file));
    if (file == NO_FILE
        || syscall(Platform.FCHMOD, file, OWNER_ONLY, 0) != 0
        || syscall(Platform.FTRUNCATE, file, bytes, 0) != 0) {
      cleanup.closeFile();
      throw OsErrors.cannotCreate(bytes, null);
    }
    long pid = Os.CURRENT.pid();
    String name = String.join("/", "/proc", Long.toString(pid), "fd", Long.toString(file));
    return new LinuxRegion(bytes, name, cleanup);
  }

  static Region attach(String name, long bytes) {
    long file;
    try (Arena arena = Arena.ofConfined()) {
      file = syscall(Platform.OPENAT, AT_FDCWD, arena.allocateFrom(name).address(), O_RDWR_CLOEXEC);
    }
    if (file == NO_FILE) {
      throw OsErrors.cannotAttach(name, null);
    }
    var region = new LinuxRegion(bytes, name, new Cleanup(new AtomicLong(file)));
    region.dropName();
    return region;
  }

  @SuppressWarnings("restricted")
  private static MemorySegment map(long bytes, Cleanup cleanup) {
    long file = cleanup.file().get();
    long flags = MAP_NORESERVE | (file == NO_FILE ? MAP_PRIVATE_ANONYMOUS : MAP_SHARED);
    long address = syscall(Platform.MMAP, 0, bytes, READ_WRITE, flags, file, 0);
    if (address == -1) {
      cleanup.closeFile();
      throw OsErrors.cannotCreate(bytes, null);
    }
    // A core dump would otherwise touch, and so allocate, every page of a sparse region.
    syscall(Platform.MADVISE, address, bytes, MADV_DONTDUMP);
    return MemorySegment.ofAddress(address).reinterpret(bytes, Arena.ofAuto(), cleanup);
  }

  @Override
  public void dropName() {
    cleanup.closeFile();
  }

  @Override
  public boolean releasePages(long offset, long bytes) {
    long advice = name().isEmpty() ? MADV_DONTNEED : MADV_REMOVE;
    return Libc.releasePages(address() + offset, bytes, advice);
  }
}
