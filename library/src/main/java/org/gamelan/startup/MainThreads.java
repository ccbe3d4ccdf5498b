package org.gamelan.startup;

import java.util.ArrayList;
import java.util.List;

/** Finds the thread that runs the program's {@code main}. Java tells it only by its name. */
public final class MainThreads {
  private MainThreads() {}

  /** The calling thread if it has that name, and else all that do. */
  public static List<Thread> find() {
    Thread current = Thread.currentThread();
    if (isMain(current)) {
      return List.of(current);
    }
    var found = new ArrayList<Thread>();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (isMain(thread)) {
        found.add(thread);
      }
    }
    return found;
  }

  private static boolean isMain(Thread thread) {
    return thread.getName().equals("main");
  }
}
