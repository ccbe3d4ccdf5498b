package org.gamelan.transport.tcp;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.os.Os;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Losses;
import org.gamelan.transport.Processes;
import org.jspecify.annotations.Nullable;

/** What can go wrong with the network. */
final class TcpErrors {
  private TcpErrors() {}

  static String process(long self, long process, String hostName) {
    return "rank "
        + Processes.rank(process)
        + (Processes.inSameJob(self, process) ? "" : " of a connected job")
        + (hostName.isEmpty() ? "" : " on host " + hostName);
  }

  static String attempts(Map<InetSocketAddress, String> failures) {
    return failures.entrySet().stream()
        .map(
            failure ->
                "%s port %d: %s"
                    .formatted(
                        failure.getKey().getAddress().getHostAddress(),
                        failure.getKey().getPort(),
                        failure.getValue()))
        .collect(Collectors.joining("; "));
  }

  static String unreachable(String process, String attempts) {
    return "host %s has lost contact with %s (%s). That host has died or is cut off. If the network is only slow, raise %s."
        .formatted(Os.CURRENT.hostName(), process, attempts, Setting.HOST_TIMEOUT.variable());
  }

  static MpiException unreachableAtStart(String process, String attempts) {
    return new MpiException(
        ErrorClass.OTHER,
        "host %s cannot reach %s (%s). Name a network that all hosts share in %s, or open a range of ports in the firewall and give it in %s."
            .formatted(
                Os.CURRENT.hostName(),
                process,
                attempts,
                Setting.INTERFACES.variable(),
                Setting.PORTS.variable()));
  }

  /** Reports a connection that has ended unannounced, with that failure or with none. */
  static void reportEnd(Losses losses, long process, String name, @Nullable IOException failure) {
    if (failure == null || Sockets.wasReset(failure)) {
      losses.processEnded(process, name + " has ended without finalizing.");
    } else {
      losses.hostLost(process, unreachable(name, String.valueOf(failure.getMessage())));
    }
  }

  static MpiException noInterface(String setting, List<Interfaces.Address> candidates) {
    String host = Os.CURRENT.hostName();
    return new MpiException(
        ErrorClass.OTHER,
        candidates.isEmpty()
            ? "host %s has no network interface that is up and has an address. Connect it."
                .formatted(host)
            : "%s is \"%s\", which leaves host %s no interface. It has %s; name one of those."
                .formatted(Setting.INTERFACES.variable(), setting, host, candidates));
  }

  static String forOneMachine(String hostName) {
    return "it is open only to processes on host %s. Set %s=network for the job that opens it"
        .formatted(hostName, Setting.PORT_REACH.variable());
  }

  static MpiException badSubnet(String pattern) {
    return new MpiException(
        ErrorClass.ARG,
        "%s holds \"%s\". Write a subnet as 10.1.0.0/16 or fd00::/64."
            .formatted(Setting.INTERFACES.variable(), pattern));
  }

  static MpiException badPorts(String setting) {
    return new MpiException(
        ErrorClass.ARG,
        "%s is \"%s\". Give a range from 1 to 65535, such as 50000-50999."
            .formatted(Setting.PORTS.variable(), setting));
  }

  static MpiException cannotListen(String where, IOException cause) {
    return new MpiException(
        ErrorClass.OTHER,
        "host %s cannot listen on %s: %s. Each rank needs a free port: check %s, %s and ulimit -n."
            .formatted(
                Os.CURRENT.hostName(),
                where,
                cause.getMessage(),
                Setting.INTERFACES.variable(),
                Setting.PORTS.variable()),
        cause);
  }

  static MpiException garbled(String process) {
    return new MpiException(
        ErrorClass.INTERN,
        "what came from %s is not a frame. Run the same version of Gamelan on all hosts."
            .formatted(process));
  }

  static MpiException broken(IOException cause) {
    return new MpiException(
        ErrorClass.OTHER,
        "the network cannot be used: %s. Check the limit on open files, ulimit -n."
            .formatted(cause.getMessage()),
        cause);
  }

  static MpiException interrupted() {
    return new MpiException(
        ErrorClass.OTHER, "the thread was interrupted while it joined the job.");
  }
}
