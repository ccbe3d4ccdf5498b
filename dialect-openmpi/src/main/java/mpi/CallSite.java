package mpi;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import org.gamelan.dialect.Frames;

/**
 * Where the program called the dialect. It is read from the stack when it is needed, so that calls
 * that succeed pay nothing for it.
 *
 * @param call the dialect's method, as in {@code Comm.send}
 * @param stack that method's frame, then the program's
 */
record CallSite(String call, List<StackTraceElement> stack) {
  static CallSite current() {
    List<StackFrame> frames = Frames.ofCallInto(CallSite.class);
    return new CallSite(
        nameOf(frames.getFirst()), frames.stream().map(StackFrame::toStackTraceElement).toList());
  }

  private static String nameOf(StackFrame frame) {
    Class<?> owner = frame.getDeclaringClass();
    if (owner.isAssignableFrom(Intracomm.class)) {
      owner = owner.isAssignableFrom(Comm.class) ? Comm.class : Intracomm.class;
    } else if (owner.isAssignableFrom(Win.class)) {
      owner = Win.class;
    } else if (owner.isAssignableFrom(File.class)) {
      owner = File.class;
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
