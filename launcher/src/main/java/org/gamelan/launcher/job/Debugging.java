package org.gamelan.launcher.job;

import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import org.gamelan.launcher.LaunchException;

/**
 * The ranks that wait for a debugger. Whoever attaches can run any code, so they listen on loopback
 * alone.
 *
 * @param firstPort the first such rank's, which the others' follow; 0 for any free ones
 */
public record Debugging(List<Integer> ranks, int firstPort) implements Serializable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int LAST_PORT = 65535;

  /** A rank's open door. */
  record Door(int rank, int port) {
    String note(String host) {
      return "rank %d on %s waits for a debugger at %s:%d.".formatted(rank, host, LOOPBACK, port);
    }

    /** The JVM refuses its start-up cache under a debugger. A script's JVM finds the variable. */
    void open(boolean isJava, List<String> command, Map<String, String> environment) {
      String agent =
          "-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,quiet=y,address=%s:%d"
              .formatted(LOOPBACK, port);
      if (isJava) {
        command
            .subList(0, command.indexOf("-cp"))
            .removeIf(word -> word.startsWith("-XX:AOTCache="));
        command.add(1, agent);
      } else {
        environment.merge("JDK_JAVA_OPTIONS", agent, (given, added) -> given + " " + added);
        // By this, libexec/common.sh takes it out again for the script's calls of our commands.
        environment.put("GAMELAN_LAUNCHER_DEBUGGER", agent);
      }
    }
  }

  /** Those of a job of that size, or a refusal. */
  public static Debugging of(List<Integer> ranks, int firstPort, int size) {
    List<Integer> distinct = List.copyOf(ranks.stream().distinct().toList());
    for (int rank : distinct) {
      if (rank < 0 || rank >= size) {
        throw LaunchException.usage(
            "--debug names rank %d, but the job's ranks are 0 to %d.".formatted(rank, size - 1));
      }
    }
    int highest = LAST_PORT - Math.max(0, distinct.size() - 1);
    if (firstPort < 0 || firstPort > highest) {
      throw LaunchException.usage(
          "--debug-port is %d. Give 1 to %d, or 0 for any free port."
              .formatted(firstPort, highest));
    }
    return new Debugging(distinct, firstPort);
  }

  /** Finds that rank's port on this host, and refuses the job if it is taken. */
  Door doorOf(int rank) {
    int port = firstPort == 0 ? 0 : firstPort + ranks.indexOf(rank);
    try (var trial = new ServerSocket(port, 1, InetAddress.ofLiteral(LOOPBACK))) {
      return new Door(rank, trial.getLocalPort());
    } catch (IOException e) {
      throw new LaunchException(
          1,
          "rank %d cannot wait for a debugger on port %d (%s). Choose another with --debug-port."
              .formatted(rank, port, e.getMessage()));
    }
  }
}
