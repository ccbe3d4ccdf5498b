package org.gamelan.startup.pmi;

/** The environment variables by which mpiexec tells a process that it is a rank. */
public final class LaunchEnvironment {
  /** The path of the launcher's Unix socket. */
  public static final String SOCKET = "GAMELAN_LAUNCHER_SOCKET";

  /** The launcher's process id. */
  public static final String LAUNCHER_PID = "GAMELAN_LAUNCHER_PID";

  /** The process's rank. */
  public static final String RANK = "PMI_RANK";

  /** The number of ranks. */
  public static final String SIZE = "PMI_SIZE";

  private LaunchEnvironment() {}
}
