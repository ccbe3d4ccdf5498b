package org.gamelan.dialect;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Objects;

/** Finds on the stack where a program called a dialect, so that calls that succeed pay nothing. */
public final class Frames {
  private Frames() {}

  /** The frame of the dialect's method that the program called, then the program's frames. */
  public static List<StackFrame> ofCallInto(Class<?> dialect) {
    List<StackFrame> frames =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(all -> all.skip(1).toList());
    int entry = 0;
    while (entry + 1 < frames.size() && belongs(frames.get(entry + 1), dialect)) {
      entry++;
    }
    return frames.subList(entry, frames.size());
  }

  /** Programs may have a package {@code mpi} of their own. */
  private static boolean belongs(StackFrame frame, Class<?> dialect) {
    Class<?> type = frame.getDeclaringClass();
    return type.getPackageName().equals(dialect.getPackageName())
        && Objects.equals(type.getProtectionDomain(), dialect.getProtectionDomain());
  }
}
