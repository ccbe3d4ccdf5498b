package org.gamelan.launcher.job;

import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** {@code SIGUSR1}, by which a user asks a running job what it is doing. */
final class StatusSignal {
  private StatusSignal() {}

  /**
   * The JDK's only way to a signal is supported, but cannot be compiled against without warnings.
   */
  static void handle(Runnable action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      var run =
          MethodHandles.publicLookup()
              .findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
      signal
          .getMethod("handle", signal, handler)
          .invoke(
              null,
              signal.getConstructor(String.class).newInstance("USR1"),
              MethodHandleProxies.asInterfaceInstance(
                  handler, MethodHandles.dropArguments(run.bindTo(action), 0, signal)));
    } catch (ReflectiveOperationException e) {
      // This system has no such signal.
    }
  }
}
