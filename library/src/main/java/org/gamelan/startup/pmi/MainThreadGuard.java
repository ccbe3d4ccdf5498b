package org.gamelan.startup.pmi;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.Thread.UncaughtExceptionHandler;
import org.gamelan.startup.MainThreads;

/** Ends the job when an exception ends a rank's main thread, whatever other threads still run. */
final class MainThreadGuard implements UncaughtExceptionHandler {
  private final Membership client;
  private final UncaughtExceptionHandler previous;

  MainThreadGuard(Membership client, Thread main) {
    this.client = client;
    this.previous = main.getUncaughtExceptionHandler();
  }

  static void install(Membership client) {
    for (Thread main : MainThreads.find()) {
      main.setUncaughtExceptionHandler(new MainThreadGuard(client, main));
    }
  }

  @Override
  public void uncaughtException(Thread thread, Throwable exception) {
    try {
      runProgramsHandler(thread, exception);
    } finally {
      report(exception);
    }
  }

  /** The JVM's own handler is left out: the launcher prints the stack, once for all ranks. */
  private void runProgramsHandler(Thread thread, Throwable exception) {
    UncaughtExceptionHandler handler = previous;
    while (handler instanceof MainThreadGuard earlier) {
      handler = earlier.previous;
    }
    if (!(handler instanceof ThreadGroup) || Thread.getDefaultUncaughtExceptionHandler() != null) {
      handler.uncaughtException(thread, exception);
    }
  }

  private void report(Throwable exception) {
    try {
      var stack = new StringWriter();
      exception.printStackTrace(new PrintWriter(stack));
      client.fail("threw an exception", stack.toString());
    } finally {
      Runtime.getRuntime().halt(1); // Reached only if there is no memory left to report with.
    }
  }
}
