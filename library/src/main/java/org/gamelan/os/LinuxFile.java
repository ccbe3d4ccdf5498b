package org.gamelan.os;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.gamelan.os.Libc.Platform;

/** A file descriptor. */
final class LinuxFile implements OpenFile {
  private static final Cleaner CLEANER = Cleaner.create();
  private static final long CLOSED = -1;
  private static final long AT_FDCWD = -100;
  private static final long O_WRONLY = 1;
  private static final long O_RDWR = 2;
  private static final long O_CREAT = 0x40;
  private static final long O_EXCL = 0x80;
  private static final long O_NONBLOCK = 0x800;
  private static final long O_DSYNC = 0x1000;
  private static final long O_CLOEXEC = 0x80000;
  private static final long ANYONE_LESS_UMASK = 0666;
  private static final long SEEK_END = 2;
  private static final long FADV_DONTNEED = 4;
  private static final long EINTR = 4;
  private static final long EAGAIN = 11;
  private static final long EINVAL = 22;
  private static final long EOPNOTSUPP = 95;

  private final Path path;
  private final AtomicLong descriptor;

  /** Closing takes it alone: a call that came late would reach the number's next file. */
  private final ReentrantReadWriteLock use = new ReentrantReadWriteLock();

  LinuxFile(Path path, Intent intent) {
    this.path = path;
    long flags = O_CLOEXEC | (intent.writesThrough() ? O_DSYNC : 0);
    flags |= intent.writes() ? (intent.reads() ? O_RDWR : O_WRONLY) : 0;
    flags |= intent.creates() ? O_CREAT | (intent.exclusive() ? O_EXCL : 0) : 0;
    byte[] name = Libc.cString(path.toString());
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocateFrom(ValueLayout.JAVA_BYTE, name);
      // A named pipe must be refused, not waited for.
      long opened = open(text, flags | O_NONBLOCK);
      if (opened == -EAGAIN) {
        // A file server holds a lease, which the kernel has now asked it to give up.
        opened = open(text, flags);
      }
      descriptor = new AtomicLong(checked("opened", opened));
    }
    AtomicLong abandoned = descriptor;
    CLEANER.register(this, () -> release(abandoned));
  }

  private static long open(MemorySegment name, long flags) {
    return call(name, Platform.OPENAT, AT_FDCWD, name.address(), flags, ANYONE_LESS_UMASK);
  }

  @Override
  public long read(long position, MemorySegment to) {
    return move("read", Platform.PREAD, position, to);
  }

  @Override
  public void write(long position, MemorySegment from) {
    if (move("written", Platform.PWRITE, position, from) < from.byteSize()) {
      throw DiskErrors.stalled(path);
    }
  }

  private long move(String deed, long number, long position, MemorySegment memory) {
    long done = 0;
    for (long moved = -1; moved != 0 && done < memory.byteSize(); done += moved) {
      long left = memory.byteSize() - done;
      moved = checked(deed, onFile(memory, number, memory.address() + done, left, position + done));
    }
    return done;
  }

  @Override
  public long size() {
    return checked("measured", onFile(MemorySegment.NULL, Platform.LSEEK, 0, SEEK_END, 0));
  }

  @Override
  public void setSize(long bytes) {
    checked("resized", onFile(MemorySegment.NULL, Platform.FTRUNCATE, bytes, 0, 0));
  }

  @Override
  public boolean reserve(long bytes) {
    long result = bytes == 0 ? 0 : onFile(MemorySegment.NULL, Platform.FALLOCATE, 0, 0, bytes);
    return result != -EOPNOTSUPP && checked("given room", result) == 0;
  }

  @Override
  public void sync() {
    long result = onFile(MemorySegment.NULL, Platform.FSYNC, 0, 0, 0);
    // A device such as /dev/null has nothing to flush.
    if (result != -EINVAL) {
      checked("flushed", result);
    }
  }

  @Override
  public void dropCache() {
    var _ = onFile(MemorySegment.NULL, Platform.FADVISE, 0, 0, FADV_DONTNEED);
  }

  @Override
  public void close() {
    use.writeLock().lock();
    try {
      long result = release(descriptor);
      checked("closed", result == -EINTR ? 0 : result);
    } finally {
      use.writeLock().unlock();
    }
  }

  private static long release(AtomicLong descriptor) {
    long open = descriptor.getAndSet(CLOSED);
    return open == CLOSED
        ? 0
        : Libc.syscallReporting(MemorySegment.NULL, Platform.CLOSE, open, 0, 0, 0);
  }

  private long onFile(MemorySegment held, long number, long a, long b, long c) {
    use.readLock().lock();
    try {
      return call(held, number, descriptor.get(), a, b, c);
    } finally {
      use.readLock().unlock();
      Reference.reachabilityFence(this);
    }
  }

  private static long call(MemorySegment held, long number, long a, long b, long c, long d) {
    long result;
    do {
      result = Libc.syscallReporting(held, number, a, b, c, d);
    } while (result == -EINTR);
    return result;
  }

  private long checked(String deed, long result) {
    if (result < 0) {
      throw DiskErrors.of(path, deed, (int) -result);
    }
    return result;
  }
}
