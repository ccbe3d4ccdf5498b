package org.gamelan.os;

import java.security.CodeSource;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a program stands, as read from a thread's stack.
 *
 * @param call the method of the library, or of a dialect, that the program called; empty if none
 * @param inDialect whether that method is a dialect's
 * @param frame the program's innermost frame; null if it has none
 */
public record CallLine(String call, boolean inDialect, @Nullable StackTraceElement frame) {
  private static final String DIALECT = "mpi.";

  /** Programs may use the library's package names, so a class's origin counts too. */
  private static final Map<String, Boolean> OURS = new ConcurrentHashMap<>();

  public static CallLine of(Thread thread) {
    String call = "";
    boolean inDialect = false;
    for (StackTraceElement frame : thread.getStackTrace()) {
      String type = frame.getClassName();
      if (startsRank(frame)) {
        break;
      } else if (isOurs(type)) {
        inDialect = type.startsWith(DIALECT);
        call = frame.getMethodName();
        if (call.equals("<init>")) {
          call = "new ".concat(type.substring(type.lastIndexOf('.') + 1));
        }
      } else if (!isPlatforms(frame)) {
        return new CallLine(call, inDialect, frame);
      }
    }
    return new CallLine(call, inDialect, null);
  }

  /** {@code Mpi.run} finalizes for the program, which then has no frame. */
  private static boolean startsRank(StackTraceElement frame) {
    return frame.getClassName().equals("org.gamelan.Mpi")
        && frame.getMethodName().startsWith("lambda$");
  }

  private static boolean isPlatforms(StackTraceElement frame) {
    String module = frame.getModuleName();
    boolean hidden = frame.getClassName().indexOf('/') >= 0;
    return hidden || (module != null && (module.startsWith("java.") || module.startsWith("jdk.")));
  }

  private static boolean isOurs(String type) {
    if (type.startsWith(DIALECT)) {
      return OURS.computeIfAbsent(type, _ -> haveOneOrigin(type, DIALECT.concat("MPI")));
    }
    return type.startsWith("org.gamelan.")
        && OURS.computeIfAbsent(type, _ -> haveOneOrigin(type, CallLine.class.getName()));
  }

  private static boolean haveOneOrigin(String one, String other) {
    try {
      return Objects.equals(origin(one), origin(other));
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  private static @Nullable CodeSource origin(String type) throws ClassNotFoundException {
    return Class.forName(type, false, CallLine.class.getClassLoader())
        .getProtectionDomain()
        .getCodeSource();
  }

  /** As in " at Ring.java:21", or empty. */
  public String place() {
    return frame == null ? "" : " at " + fileAndLine();
  }

  /** As in "Ring.java:21", or the method if the class has no lines, or empty. */
  public String fileAndLine() {
    if (frame == null) {
      return "";
    }
    return frame.getFileName() == null || frame.getLineNumber() < 0
        ? frame.getClassName() + "." + frame.getMethodName()
        : frame.getFileName() + ":" + frame.getLineNumber();
  }
}
