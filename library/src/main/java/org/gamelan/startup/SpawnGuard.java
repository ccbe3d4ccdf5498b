package org.gamelan.startup;

import java.lang.Thread.UncaughtExceptionHandler;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Ends the jobs that a program without a launcher has spawned, when an exception ends its main
 * thread. Finalizing cannot do that, since it does not see the exception that unwinds through it.
 */
final class SpawnGuard implements UncaughtExceptionHandler {
  private final UncaughtExceptionHandler previous;

  /** A launcher's own thread holds it for as long as it runs. */
  private final Set<SideLauncher> launchers = Collections.newSetFromMap(new WeakHashMap<>());

  private SpawnGuard(UncaughtExceptionHandler previous) {
    this.previous = previous;
  }

  /** All ranks of the JVM share one guard, so that handlers do not pile up. */
  static synchronized void cover(SideLauncher launcher) {
    for (Thread main : MainThreads.find()) {
      UncaughtExceptionHandler handler = main.getUncaughtExceptionHandler();
      SpawnGuard guard = handler instanceof SpawnGuard known ? known : new SpawnGuard(handler);
      guard.add(launcher);
      main.setUncaughtExceptionHandler(guard);
    }
  }

  private synchronized void add(SideLauncher launcher) {
    launchers.add(launcher);
  }

  private synchronized List<SideLauncher> covered() {
    return launchers.stream().toList();
  }

  @Override
  public void uncaughtException(Thread thread, Throwable exception) {
    try {
      previous.uncaughtException(thread, exception);
    } finally {
      covered().forEach(SideLauncher::parentHasThrown);
    }
  }
}
