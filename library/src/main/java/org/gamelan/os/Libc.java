package org.gamelan.os;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.charset.Charset;

/**
 * Calls into the C library. Each distinct signature costs milliseconds to link, so all system calls
 * go through {@code syscall}, and the other functions are linked on first use.
 */
@SuppressWarnings("restricted")
final class Libc {
  /** The system calls in use, with their numbers on x86-64 and on AArch64. */
  static final class Platform {
    private static final String ARCH = System.getProperty("os.arch", "");
    private static final boolean X86 = ARCH.equals("amd64");

    static final boolean SUPPORTED =
        "Linux".equals(System.getProperty("os.name")) && (X86 || ARCH.equals("aarch64"));
    static final long CLOSE = X86 ? 3 : 57;
    static final long LSEEK = X86 ? 8 : 62;
    static final long PREAD = X86 ? 17 : 67;
    static final long PWRITE = X86 ? 18 : 68;
    static final long FSYNC = X86 ? 74 : 82;
    static final long FALLOCATE = X86 ? 285 : 47;
    static final long FADVISE = X86 ? 221 : 223;
    static final long SOCKET = X86 ? 41 : 198;
    static final long CONNECT = X86 ? 42 : 203;
    static final long SENDTO = X86 ? 44 : 206;
    static final long RECVFROM = X86 ? 45 : 207;
    static final long PPOLL = X86 ? 271 : 73;
    static final long MMAP = X86 ? 9 : 222;
    static final long MADVISE = X86 ? 28 : 233;
    static final long GETPID = X86 ? 39 : 172;
    static final long UNAME = X86 ? 63 : 160;
    static final long FTRUNCATE = X86 ? 77 : 46;
    static final long FCHMOD = X86 ? 91 : 52;
    static final long SYSINFO = X86 ? 99 : 179;
    static final long GETPPID = X86 ? 110 : 173;
    static final long PRCTL = X86 ? 157 : 167;
    static final long FUTEX = X86 ? 202 : 98;
    static final long SCHED_SETAFFINITY = X86 ? 203 : 122;
    static final long SCHED_GETAFFINITY = X86 ? 204 : 123;
    static final long GETCPU = X86 ? 309 : 168;
    static final long OPENAT = X86 ? 257 : 56;
    static final long PROCESS_VM_READV = X86 ? 310 : 270;
    static final long PROCESS_VM_WRITEV = X86 ? 311 : 271;
    static final long MEMFD_CREATE = X86 ? 319 : 279;
    static final long MEMBARRIER = X86 ? 324 : 283;

    private Platform() {}
  }

  private static final FunctionDescriptor SEVEN_WORDS =
      FunctionDescriptor.of(
          JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);

  private static final MethodHandle SYSCALL = link("syscall", SEVEN_WORDS);

  /** A fabric's library watches these two, to learn that pages which its adapter knows are gone. */
  private static final class Releases {
    static final MethodHandle MUNMAP = link("munmap", SEVEN_WORDS);
    static final MethodHandle MADVISE = link("madvise", SEVEN_WORDS);
  }

  private static final class Memmove {
    static final MethodHandle HANDLE =
        link(
            "memmove",
            FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_LONG),
            Linker.Option.critical(false));
  }

  /** The collector cannot move an array while a critical call runs. */
  private static final class ArrayMemmove {
    static final MethodHandle FROM_ARRAY = memmove(JAVA_LONG, ADDRESS);
    static final MethodHandle TO_ARRAY = memmove(ADDRESS, JAVA_LONG);

    private static MethodHandle memmove(ValueLayout to, ValueLayout from) {
      return link(
          "memmove", FunctionDescriptor.ofVoid(to, from, JAVA_LONG), Linker.Option.critical(true));
    }
  }

  private static final class HoldingSyscall {
    static final MethodHandle HANDLE =
        link(
            "syscall",
            FunctionDescriptor.of(
                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                JAVA_LONG, ADDRESS));
  }

  private static final class ReportingSyscall {
    static final MethodHandle HANDLE =
        link(
            "syscall",
            FunctionDescriptor.of(
                JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, ADDRESS),
            Linker.Option.captureCallState("errno"));

    /** On Linux the captured state is errno alone. */
    static final ThreadLocal<MemorySegment> ERRNO =
        ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));
  }

  private Libc() {}

  /** Returns -1 on failure. */
  static long syscall(long number, long a, long b, long c, long d, long e, long f) {
    try {
      return (long) SYSCALL.invokeExact(number, a, b, c, d, e, f);
    } catch (Throwable t) {
      throw unchecked(t);
    }
  }

  static long syscall(long number, long a, long b, long c) {
    return syscall(number, a, b, c, 0, 0, 0);
  }

  /** A system call during which {@code held} cannot be closed. C ignores the extra argument. */
  static long syscallHolding(
      MemorySegment held, long number, long a, long b, long c, long d, long e) {
    try {
      return (long) HoldingSyscall.HANDLE.invokeExact(number, a, b, c, d, e, 0L, held);
    } catch (Throwable t) {
      throw unchecked(t);
    }
  }

  /** Like {@link #syscallHolding}, and returns minus errno on failure. */
  static long syscallReporting(MemorySegment held, long number, long a, long b, long c, long d) {
    MemorySegment errno = ReportingSyscall.ERRNO.get();
    try {
      long result = (long) ReportingSyscall.HANDLE.invokeExact(errno, number, a, b, c, d, held);
      return result == -1 ? -errno.get(JAVA_INT, 0) : result;
    } catch (Throwable t) {
      throw unchecked(t);
    }
  }

  static void munmap(long address, long bytes) {
    release(Releases.MUNMAP, address, bytes, 0);
  }

  /** Gives pages back with {@code madvise}. Returns whether that worked. */
  static boolean releasePages(long address, long bytes, long advice) {
    return release(Releases.MADVISE, address, bytes, advice) == 0;
  }

  private static int release(MethodHandle function, long address, long bytes, long advice) {
    try {
      return (int) (long) function.invokeExact(address, bytes, advice, 0L, 0L, 0L, 0L);
    } catch (Throwable t) {
      throw unchecked(t);
    }
  }

  static void memmove(long to, long from, long bytes) {
    try {
      Memmove.HANDLE.invokeExact(to, from, bytes);
    } catch (Throwable t) {
      throw unchecked(t);
    }
  }

  static void memmove(MemorySegment run, long address, boolean fromArray) {
    try {
      if (fromArray) {
        ArrayMemmove.FROM_ARRAY.invokeExact(address, run, run.byteSize());
      } else {
        ArrayMemmove.TO_ARRAY.invokeExact(run, address, run.byteSize());
      }
    } catch (Throwable t) {
      throw unchecked(t);
    }
  }

  /** A path as the system takes it. */
  static byte[] cString(String path) {
    return (path + "\0").getBytes(Charset.forName(System.getProperty("native.encoding")));
  }

  private static MethodHandle link(String name, FunctionDescriptor type, Linker.Option... options) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
  }

  private static RuntimeException unchecked(Throwable t) {
    if (t instanceof Error error) {
      throw error;
    }
    return t instanceof RuntimeException exception ? exception : new IllegalStateException(t);
  }
}
