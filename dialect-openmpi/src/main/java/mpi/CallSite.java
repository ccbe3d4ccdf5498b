package mpi;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Objects;

/**
 * Where the program called the dialect. It is read from the stack when it is needed, so that calls
 * that succeed pay nothing for it.
 *
 * @param call the dialect's method, as in {@code Comm.send}
 * @param stack that method's frame, then the program's
 */
record CallSite(String call, List<StackTraceElement> stack) {
  static CallSite current() {
    List<StackFrame> frames =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(all -> all.toList());
    int entry = 0;
    while (entry + 1 < frames.size() && isDialect(frames.get(entry + 1).getDeclaringClass())) {
      entry++;
    }
    return new CallSite(
        nameOf(frames.get(entry)),
        frames.stream().skip(entry).map(StackFrame::toStackTraceElement).toList());
  }

  /** Programs may have a package {@code mpi} of their own. */
  private static boolean isDialect(Class<?> type) {
    return type.getPackageName().equals("mpi")
        && Objects.equals(type.getProtectionDomain(), CallSite.class.getProtectionDomain());
  }

  private static String nameOf(StackFrame frame) {
    Class<?> owner = frame.getDeclaringClass();
    if (owner.isAssignableFrom(Intracomm.class)) {
      owner = owner.isAssignableFrom(Comm.class) ? Comm.class : Intracomm.class;
    } else if (owner.isAssignableFrom(Win.class)) {
      owner = Win.class;
    }
    String type = owner.getSimpleName();
    return frame.getMethodName().equals("<init>")
        ? "new " + type
        : type + "." + frame.getMethodName();
  }

  @Override
  public String toString() {
    return call + " at " + stack.get(Math.min(1, stack.size() - 1));
  }
}
