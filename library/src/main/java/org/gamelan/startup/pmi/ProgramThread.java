package org.gamelan.startup.pmi;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.Callable;

/**
 * A program's main thread. Programs find their own main class at the bottom of the stack, so no
 * frame may show below {@code main}. The frames of hidden classes and method handles do not.
 */
final class ProgramThread extends Thread {
  private final Callable<MethodHandle> main;
  private final UncaughtExceptionHandler failure;

  ProgramThread(Callable<MethodHandle> main, UncaughtExceptionHandler failure) {
    super("main");
    this.main = main;
    this.failure = failure;
  }

  /** An instance of a hidden copy of this class. */
  static Thread hidden(Callable<MethodHandle> main, UncaughtExceptionHandler failure)
      throws IOException, ReflectiveOperationException {
    try (var classFile = ProgramThread.class.getResourceAsStream("ProgramThread.class")) {
      Class<?> copy =
          MethodHandles.lookup().defineHiddenClass(classFile.readAllBytes(), true).lookupClass();
      return (Thread) copy.getDeclaredConstructors()[0].newInstance(main, failure);
    }
  }

  @Override
  public void run() {
    try {
      main.call().invokeExact();
    } catch (Throwable exception) {
      failure.uncaughtException(this, exception);
    }
  }
}
