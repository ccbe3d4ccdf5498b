package org.gamelan.launcher.job;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import org.gamelan.launcher.Children;
import org.gamelan.launcher.Platform;

/** Keeps hold of the processes that a rank leaves behind, and reaps those that end. */
final class Orphans {
  private static final int PR_SET_CHILD_SUBREAPER = 36;
  private static final int P_ALL = 0;
  private static final int P_PID = 1;
  private static final int WNOHANG = 1;
  private static final int WEXITED = 4;
  private static final int WNOWAIT = 0x1000000;
  private static final long SIGINFO_BYTES = 128;
  private static final long SI_PID_OFFSET = 16;

  /** It polls, since a thread that is blocked in native code delays the JVM's exit. */
  private static final long PAUSE_MILLIS = 500;

  private static boolean hasAdopted;

  private Orphans() {}

  /**
   * From now on they stay descendants of this process. Only Linux can do that, and only with native
   * access, which a program that launches itself may lack.
   */
  static synchronized void adopt() {
    if (!Platform.LINUX || !Orphans.class.getModule().isNativeAccessEnabled() || hasAdopted) {
      return;
    }
    hasAdopted = true;
    try {
      function(
              "prctl",
              FunctionDescriptor.ofVoid(JAVA_INT, JAVA_LONG),
              Linker.Option.firstVariadicArg(1))
          .invokeExact(PR_SET_CHILD_SUBREAPER, 1L);
    } catch (Throwable e) {
      throw new IllegalStateException("prctl failed", e);
    }
    Thread.ofPlatform().daemon().name("orphans").start(Orphans::reapForEver);
  }

  private static void reapForEver() {
    try (var arena = Arena.ofConfined()) {
      Thread.sleep(PAUSE_MILLIS);
      MethodHandle waitid =
          function("waitid", FunctionDescriptor.ofVoid(JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT));
      MemorySegment info = arena.allocate(SIGINFO_BYTES, Long.BYTES);
      while (true) {
        info.set(JAVA_INT, SI_PID_OFFSET, 0);
        waitid.invokeExact(P_ALL, 0, info, WEXITED | WNOHANG | WNOWAIT);
        int ended = info.get(JAVA_INT, SI_PID_OFFSET);
        if (ended == 0 || Children.includes(ended)) {
          Thread.sleep(PAUSE_MILLIS);
        } else {
          waitid.invokeExact(P_PID, ended, info, WEXITED | WNOHANG);
        }
      }
    } catch (Throwable e) {
      throw new IllegalStateException("waitid failed", e);
    }
  }

  @SuppressWarnings("restricted")
  private static MethodHandle function(
      String name, FunctionDescriptor type, Linker.Option... options) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), type, options);
  }
}
