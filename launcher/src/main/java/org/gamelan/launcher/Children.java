package org.gamelan.launcher;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * The processes whose exit status the launcher needs. The JDK waits for them, and would report 0
 * for one that anyone else had reaped. Like the system's list of children, this is one per process.
 */
public final class Children {
  private static final Map<Long, Process> STARTED = new HashMap<>();

  private Children() {}

  /** Starts such a process. */
  public static synchronized Process start(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    STARTED.put(process.pid(), process);
    return process;
  }

  /** Whether the child of that id is one of them. If one is being started, this waits to know. */
  public static synchronized boolean includes(long pid) {
    STARTED.values().removeIf(process -> !process.isAlive());
    return STARTED.containsKey(pid);
  }
}
