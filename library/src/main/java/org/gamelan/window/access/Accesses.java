package org.gamelan.window.access;

/** The {@link Access} of each thread of one rank. */
public final class Accesses {
  private final ThreadLocal<Access> perThread;

  /** Usually one thread makes all calls, and this saves it the lookup. Races are harmless. */
  private Access last;

  public Accesses(boolean checksTypes) {
    perThread = ThreadLocal.withInitial(() -> new Access(checksTypes));
    last = perThread.get();
  }

  /** This thread's. Release it when the call ends. */
  public Access current() {
    Access access = last;
    if (access.thread != Thread.currentThread()) {
      access = perThread.get();
      last = access;
    }
    return access;
  }
}
