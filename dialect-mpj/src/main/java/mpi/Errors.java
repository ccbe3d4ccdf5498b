package mpi;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.function.Supplier;
import org.gamelan.dialect.Frames;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Turns the library's exceptions into {@link MPIException}s that name this API's call. */
final class Errors {
  private Errors() {}

  static <T extends @Nullable Object> T get(Supplier<T> call) {
    try {
      return call.get();
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  static MPIException raise(MpiException error) {
    List<StackFrame> frames = Frames.ofCallInto(Errors.class);
    String rank = World.LIFETIME.rank() < 0 ? "" : " on rank " + World.LIFETIME.rank();
    var raised =
        new MPIException(
            "%s%s in %s: %s"
                .formatted(
                    error.errorClass().standardName(),
                    rank,
                    frames.getFirst().getMethodName(),
                    error.explanation()));
    Throwable cause = error;
    while (cause instanceof MpiException) {
      cause = cause.getCause();
    }
    raised.initCause(cause);
    raised.setStackTrace(
        frames.stream().map(StackFrame::toStackTraceElement).toArray(StackTraceElement[]::new));
    return raised;
  }

  /** The program's line that is calling this API. */
  static String caller() {
    List<StackFrame> frames = Frames.ofCallInto(Errors.class);
    return frames.get(Math.min(1, frames.size() - 1)).toString();
  }
}
