package org.gamelan.launcher.job;

import java.lang.reflect.Proxy;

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
      Object proxy =
          Proxy.newProxyInstance(
              StatusSignal.class.getClassLoader(),
              new Class<?>[] {handler},
              (_, _, _) -> {
                action.run();
                return null;
              });
      signal
          .getMethod("handle", signal, handler)
          .invoke(null, signal.getConstructor(String.class).newInstance("USR1"), proxy);
    } catch (ReflectiveOperationException e) {
      // This system has no such signal.
    }
  }
}
