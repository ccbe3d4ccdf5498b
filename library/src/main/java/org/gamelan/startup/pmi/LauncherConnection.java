package org.gamelan.startup.pmi;

import java.io.IOException;
import java.util.Optional;
import org.gamelan.os.StreamSocket;
import org.gamelan.startup.JobManager;
import org.jspecify.annotations.Nullable;

/** This process's one connection to its launcher. It is made on first use and outlives finalize. */
public final class LauncherConnection {
  private static final LauncherConnection ONLY = new LauncherConnection();

  private boolean hasLooked;
  private @Nullable Membership membership;

  private LauncherConnection() {}

  /**
   * Joins the job that this process was launched in; empty if it was not launched. From here on,
   * exiting without {@link JobManager#finish} fails the job.
   */
  public static Optional<JobManager> join() {
    Membership joined = membership();
    if (joined == null) {
      return Optional.empty();
    }
    joined.init();
    return Optional.of(joined);
  }

  /** Null if this process is not a rank of a launched job. */
  static @Nullable Membership membership() {
    return ONLY.connectOnce();
  }

  private synchronized @Nullable Membership connectOnce() {
    if (!hasLooked) {
      String socket = System.getenv(LaunchEnvironment.SOCKET);
      Membership found = socket == null ? ForeignLauncher.join() : connect(socket);
      if (found != null) {
        MainThreadGuard.install(found);
      }
      membership = found;
      hasLooked = true;
    }
    return membership;
  }

  private static @Nullable Membership connect(String socket) {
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
    return new PmiClient(lines, rank, size, true);
  }

  /**
   * Takes a rank's place in the job. The launcher gives each place once, so the children of a rank,
   * which inherit its environment, get null.
   */
  private static @Nullable SocketLines claim(String socket, int rank) {
    try {
      var lines = new SocketLines(StreamSocket.connect(socket));
      lines.send("cmd=initack pmiid=" + rank);
      String reply = lines.receiveUnlessClosed();
      return reply != null && new PmiMessage(reply).succeeded() ? lines : null;
    } catch (IOException e) {
      return null; // The launcher removes its socket when every place is taken.
    }
  }
}
