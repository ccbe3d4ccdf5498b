package org.gamelan.transport.fabric;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The process's environment and signal handlers, as a native library meets them. The JVM needs
 * SIGSEGV in normal running, so a library that takes it for a backtrace turns a caught {@code
 * NullPointerException} into a crash.
 */
final class Surroundings {
  /** These stop UCX and PSM before they begin, when other threads of the JVM may be faulting. */
  private static final Map<String, String> HANDS_OFF =
      Map.of(
          "UCX_ERROR_SIGNALS", "",
          "UCX_DEBUG_SIGNO", "0",
          "IPATH_NO_BACKTRACE", "1",
          "HFI_NO_BACKTRACE", "1");

  /** Linux's HUP, INT, QUIT, ILL, BUS, FPE, SEGV, USR2, PIPE, TERM and XFSZ. */
  private static final int[] SIGNALS_OF_JVM = {1, 2, 3, 4, 7, 8, 11, 12, 13, 15, 25};

  /** More than any {@code struct sigaction}. */
  private static final int ACTION_BYTES = 256;

  private static final NativeCall SETENV = NativeCall.inLibc("setenv");
  private static final NativeCall SIGACTION = NativeCall.inLibc("sigaction");

  private Surroundings() {}

  /** Sets a variable for native code. Java's own view of the environment does not change. */
  static void set(String name, String value) {
    try (Arena arena = Arena.ofConfined()) {
      SETENV.call(arena.allocateFrom(name).address(), arena.allocateFrom(value).address(), 1);
    }
  }

  /**
   * Runs a native library's start-up, and takes back any of the JVM's signals that it has taken.
   */
  static <T> T keepingSignals(Supplier<T> startUp) {
    HANDS_OFF.forEach(Surroundings::set);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment actions =
          arena.allocate((long) ACTION_BYTES * SIGNALS_OF_JVM.length, Long.BYTES);
      for (int i = 0; i < SIGNALS_OF_JVM.length; i++) {
        SIGACTION.call(SIGNALS_OF_JVM[i], 0, actions.address() + (long) i * ACTION_BYTES);
      }
      try {
        return startUp.get();
      } finally {
        for (int i = 0; i < SIGNALS_OF_JVM.length; i++) {
          SIGACTION.call(SIGNALS_OF_JVM[i], actions.address() + (long) i * ACTION_BYTES, 0);
        }
      }
    }
  }
}
