package org.gamelan.transport.wire;

/** The threads of a network. */
public final class Daemons {
  private Daemons() {}

  public static Thread unstarted(String job, Runnable body) {
    var thread = new Thread(null, body, "gamelan-" + job, 0, false);
    thread.setDaemon(true);
    return thread;
  }

  /** The JVM is slow to exit while a thread sleeps in a system call. */
  public static void awaitEnd(Thread thread) {
    boolean interrupted = false;
    while (thread.isAlive() && thread != Thread.currentThread()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
