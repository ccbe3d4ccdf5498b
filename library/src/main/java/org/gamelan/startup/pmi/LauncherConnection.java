package org.gamelan.startup.pmi;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** This process's one connection to mpiexec. It is made on first use and outlives finalize. */
final class LauncherConnection {
  /** Null if this process is not a rank of a launched job. */
  static final @Nullable PmiClient CLIENT = connect();

  private LauncherConnection() {}

  private static @Nullable PmiClient connect() {
    String socket = System.getenv(LaunchEnvironment.SOCKET);
    if (socket == null) {
      return null;
    }
    int rank = Integer.parseInt(System.getenv(LaunchEnvironment.RANK));
    int size = Integer.parseInt(System.getenv(LaunchEnvironment.SIZE));
    SocketLines lines = claim(socket, rank);
    if (lines == null) {
      long launcher = Long.parseLong(System.getenv(LaunchEnvironment.LAUNCHER_PID));
      if (ProcessHandle.of(launcher).isEmpty()) {
        System.err.println("Gamelan: the mpiexec that started this process has ended.");
        throw Halt.orphaned();
      }
      System.err.println(
          "Gamelan: another process is already rank "
              + rank
              + " of this job; this one runs alone.");
      return null;
    }
    lines.haltWithLauncher();
    var client = new PmiClient(lines, rank, size, true);
    MainThreadGuard.install(client);
    return client;
  }

  /**
   * Takes a rank's place in the job. The launcher gives each place once, so the children of a rank,
   * which inherit its environment, get null.
   */
  private static @Nullable SocketLines claim(String socket, int rank) {
    try {
      var lines = new SocketLines(socket);
      lines.send("cmd=initack pmiid=" + rank);
      String reply = lines.receiveUnlessClosed();
      return reply != null && new PmiMessage(reply).succeeded() ? lines : null;
    } catch (IOException e) {
      return null; // The launcher removes its socket when every place is taken.
    }
  }
}
