package org.gamelan.launcher.job;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import org.gamelan.launcher.Platform;

/** Keeps hold of the processes that a rank leaves behind when it dies. */
final class Orphans {
  private static final int PR_SET_CHILD_SUBREAPER = 36;

  private Orphans() {}

  /**
   * From now on they stay descendants of this process. Only Linux can do that, and only with native
   * access, which a program that launches itself may lack.
   */
  @SuppressWarnings("restricted")
  static void adopt() {
    if (!Platform.LINUX || !Orphans.class.getModule().isNativeAccessEnabled()) {
      return;
    }
    Linker linker = Linker.nativeLinker();
    try {
      linker
          .downcallHandle(
              linker.defaultLookup().findOrThrow("prctl"),
              FunctionDescriptor.ofVoid(JAVA_INT, JAVA_LONG),
              Linker.Option.firstVariadicArg(1))
          .invokeExact(PR_SET_CHILD_SUBREAPER, 1L);
    } catch (Throwable e) {
      throw new IllegalStateException("prctl failed", e);
    }
  }
}
