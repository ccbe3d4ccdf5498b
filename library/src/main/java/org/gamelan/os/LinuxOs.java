package org.gamelan.os;

import static org.gamelan.os.Libc.syscall;

import java.io.FileInputStream;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Objects;
import org.gamelan.os.Libc.Platform;

/** Linux on x86-64 and AArch64. */
final class LinuxOs implements Os {
  private static final long FUTEX_WAIT = 0;
  private static final long FUTEX_WAKE = 1;
  private static final long MEMBARRIER_PRIVATE_EXPEDITED = 1 << 3;
  private static final long MEMBARRIER_REGISTER_PRIVATE_EXPEDITED = 1 << 4;
  private static final long PR_SET_PTRACER = 0x59616d61;
  private static final long UTSNAME_FIELD = 65;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** A set of 1,024 cores. A kernel that may have more refuses it. */
  private static final int MASK_BYTES = 128;

  /** The collector cannot start while a critical call runs, so long copies go in slices. */
  private static final long COPY_SLICE = 32 << 20;

  /** Room for the structs that calls point to. */
  private static final ThreadLocal<MemorySegment> SCRATCH =
      new ThreadLocal<>() {
        @Override
        protected MemorySegment initialValue() {
          return Arena.ofAuto().allocate(2 * MASK_BYTES, Long.BYTES);
        }
      };

  /** Registering waits for the kernel's other cores, so it happens only once someone asks. */
  private static final class Membarrier {
    static final boolean REGISTERED =
        syscall(Platform.MEMBARRIER, MEMBARRIER_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
  }

  /**
   * The C library copies with the string instruction, which is the fastest way between most cores.
   * AMD's family 25 (Zen 3 and 4) runs it four times slower at some alignments.
   */
  private static final class Processor {
    static final boolean SLOW_STRING_MOVE =
        head("/proc/cpuinfo").contains("AuthenticAMD\ncpu family\t: 25\n");
  }

  @Override
  public Region createPrivate(long bytes) {
    return LinuxRegion.createPrivate(bytes);
  }

  @Override
  public Region createShared(long bytes) {
    return LinuxRegion.createShared(bytes);
  }

  @Override
  public Region attach(String name, long bytes) {
    return LinuxRegion.attach(name, bytes);
  }

  @Override
  public OpenFile open(Path path, OpenFile.Intent intent) {
    return new LinuxFile(path, intent);
  }

  @Override
  public long pid() {
    return syscall(Platform.GETPID, 0, 0, 0);
  }

  /** Unlike the JDK's way, this asks no name server. */
  @Override
  public String hostName() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment fields = arena.allocate(6 * UTSNAME_FIELD);
      syscall(Platform.UNAME, fields.address(), 0, 0);
      return fields.getString(UTSNAME_FIELD);
    }
  }

  @Override
  public String machine() {
    return String.join("/", hostName(), head("/proc/sys/kernel/random/boot_id"), namespace("net"));
  }

  /** Containers may hide their processes from each other, and users their memory. */
  @Override
  public String compartment() {
    return String.join("/", namespace("pid"), namespace("user"), System.getProperty("user.name"));
  }

  private static String namespace(String kind) {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/ns", kind)).toString();
    } catch (IOException kernelHasNone) {
      return "";
    }
  }

  private static String head(String file) {
    try (var in = new FileInputStream(file)) {
      return new String(in.readNBytes(256), StandardCharsets.US_ASCII).strip();
    } catch (IOException e) {
      return "";
    }
  }

  @Override
  public long memoryLimit() {
    long info = SCRATCH.get().address();
    syscall(Platform.SYSINFO, info, 0, 0);
    long ram = Raw.getLong(info + 32);
    long swap = Raw.getLong(info + 64);
    return (ram + swap) * Raw.getInt(info + 104);
  }

  @Override
  public void sleepWhile(long address, int value, long nanos) {
    long timeout = SCRATCH.get().address();
    Raw.setLong(timeout, nanos / NANOS_PER_SECOND);
    Raw.setLong(timeout + Long.BYTES, nanos % NANOS_PER_SECOND);
    syscall(Platform.FUTEX, address, FUTEX_WAIT, value, timeout, 0, 0);
  }

  @Override
  public void wake(long address) {
    syscall(Platform.FUTEX, address, FUTEX_WAKE, Integer.MAX_VALUE);
  }

  @Override
  public int currentCore() {
    long core = SCRATCH.get().address();
    return syscall(Platform.GETCPU, core, 0, 0) == 0 ? Raw.getInt(core) : -1;
  }

  @Override
  public BitSet allowedCores() {
    MemorySegment mask = SCRATCH.get();
    long bytes = syscall(Platform.SCHED_GETAFFINITY, 0, MASK_BYTES, mask.address());
    return BitSet.valueOf(mask.asSlice(0, Math.max(bytes, 0)).toArray(ValueLayout.JAVA_LONG));
  }

  @Override
  public void moveToCore(int core) {
    long allowed = SCRATCH.get().address();
    long bytes = syscall(Platform.SCHED_GETAFFINITY, 0, MASK_BYTES, allowed);
    long only = allowed + MASK_BYTES;
    for (int at = 0; at < bytes; at++) {
      int bit = at == core / Byte.SIZE ? 1 << (core % Byte.SIZE) : 0;
      Raw.setByte(only + at, (byte) (Raw.getByte(allowed + at) & bit));
    }
    if (bytes > 0 && syscall(Platform.SCHED_SETAFFINITY, 0, bytes, only) == 0) {
      syscall(Platform.SCHED_SETAFFINITY, 0, bytes, allowed);
    }
  }

  @Override
  public boolean canFenceAllThreads() {
    return Membarrier.REGISTERED;
  }

  @Override
  public void fenceAllThreads() {
    syscall(Platform.MEMBARRIER, MEMBARRIER_PRIVATE_EXPEDITED, 0, 0);
  }

  @Override
  public boolean copiesFaster() {
    return !Processor.SLOW_STRING_MOVE;
  }

  @Override
  public void copy(long from, long to, long bytes) {
    for (long done = 0; done < bytes; done += COPY_SLICE) {
      Libc.memmove(to + done, from + done, Math.min(COPY_SLICE, bytes - done));
    }
  }

  @Override
  public void copyArray(MemorySegment run, long address, boolean fromArray) {
    Libc.memmove(run, address, fromArray);
  }

  /**
   * Under Yama's default, only a named process and its descendants may reach in: the launcher's.
   */
  @Override
  public void allowProcessAccess() {
    long parent = syscall(Platform.GETPPID, 0, 0, 0);
    if (parent > 1) {
      syscall(Platform.PRCTL, PR_SET_PTRACER, parent, 0);
    }
  }

  @Override
  public boolean readProcess(long pid, long remote, MemorySegment to, long offset, long bytes) {
    return !to.isReadOnly() && cross(Platform.PROCESS_VM_READV, pid, remote, to, offset, bytes);
  }

  @Override
  public boolean writeProcess(long pid, long remote, MemorySegment from, long offset, long bytes) {
    return cross(Platform.PROCESS_VM_WRITEV, pid, remote, from, offset, bytes);
  }

  private static boolean cross(
      long call, long pid, long remote, MemorySegment local, long offset, long bytes) {
    Objects.checkFromIndexSize(offset, bytes, local.byteSize());
    long vectors = SCRATCH.get().address();
    for (long done = 0; done < bytes; ) {
      Raw.setLong(vectors, local.address() + offset + done);
      Raw.setLong(vectors + 8, bytes - done);
      Raw.setLong(vectors + 16, remote + done);
      Raw.setLong(vectors + 24, bytes - done);
      long moved = Libc.syscallHolding(local, call, pid, vectors, 1, vectors + 16, 1);
      if (moved <= 0) {
        return false;
      }
      done += moved;
    }
    return true;
  }
}
