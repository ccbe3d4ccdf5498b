package mpi;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Turns the library's exceptions into the end of the job, or into {@link MPIException}. */
final class Errors {
  private Errors() {}

  /** Makes a call that belongs to no communicator. */
  static <T extends @Nullable Object> T get(Supplier<T> call) throws MPIException {
    try {
      return call.get();
    } catch (MpiException e) {
      throw raise(e, unattachedHandler());
    }
  }

  static void run(Runnable call) throws MPIException {
    try {
      call.run();
    } catch (MpiException e) {
      throw raise(e, unattachedHandler());
    }
  }

  /** MPI 3 gave errors with no object to the world, and MPI 4 gives them to self. Either serves. */
  static Errhandler unattachedHandler() {
    Errhandler world = MPI.COMM_WORLD.handler;
    return world == Errhandler.RETURN ? world : MPI.COMM_SELF.handler;
  }

  /** Ends the job, unless the handler returns or there is no job to end. */
  static MPIException raise(MpiException error, Errhandler handler) {
    CallSite site = CallSite.current();
    String message =
        error.errorClass().standardName()
            + (World.LIFETIME.hasStarted() ? " on rank " + World.LIFETIME.rank() : "")
            + " in "
            + site.call()
            + ": "
            + error.explanation();
    var raised = new MPIException(ErrorCodes.of(error.errorClass()), message, userCause(error));
    raised.setStackTrace(site.stack().toArray(StackTraceElement[]::new));
    if (handler != Errhandler.RETURN && World.LIFETIME.isRunning()) {
      World.mpi().world().abort(Math.max(1, raised.getErrorClass()), report(raised));
    }
    return raised;
  }

  /** The library's own causes are in the explanation already. */
  private static @Nullable Throwable userCause(MpiException error) {
    Throwable cause = error.getCause();
    return cause instanceof MpiException inner ? userCause(inner) : cause;
  }

  private static String report(MPIException error) {
    var trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    return trace.toString().substring(MPIException.class.getName().length() + ": ".length());
  }

  /** For the methods that declare no exception, such as {@code clone}. */
  static <T> T unchecked(Call<T> call) {
    try {
      return call.make();
    } catch (MPIException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  interface Call<T> {
    T make() throws MPIException;
  }
}
