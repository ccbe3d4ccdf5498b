package org.gamelan.launcher.cli;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An option of another launcher that has nothing to do here. Scripts pass it, so it is accepted.
 *
 * @param values how many words follow it
 */
record IdleOption(int values, String reason, String names) {
  private static final List<IdleOption> ALL =
      List.of(
          new IdleOption(
              2,
              "Gamelan has no MCA parameters",
              "--mca -mca --gmca -gmca --prtemca --pmixmca --omca"),
          new IdleOption(1, "ranks use the installation of their launcher", "--prefix -prefix"),
          new IdleOption(
              1,
              "--remote-shell says how to reach other hosts",
              "-launcher -bootstrap --launch-agent"),
          new IdleOption(1, "GAMELAN_INTERFACES chooses the network", "-headnodeip -mxboardnum"),
          new IdleOption(
              1,
              "there are no daemons, and ranks choose their own ports",
              "-dport -sport -mpjport"),
          new IdleOption(1, "Gamelan chooses its own protocol for each message", "-psl"),
          new IdleOption(0, "ranks read the program's files where they are", "-src -localloader"),
          new IdleOption(0, "for a profile, pass --profile report.html", "-profile"),
          new IdleOption(1, "to debug a rank, use --debug RANK", "-debug"),
          new IdleOption(
              0,
              "--report-bindings shows where ranks run",
              "--display-map -display-map --display-allocation -display-allocation"));

  static Optional<IdleOption> named(String name) {
    for (IdleOption option : ALL) {
      if ((" " + option.names + " ").contains(" " + name + " ")) {
        return Optional.of(option);
      }
    }
    return Optional.empty();
  }

  static List<String> allNames() {
    return ALL.stream().flatMap(option -> Stream.of(option.names.split(" "))).toList();
  }

  String note(String name) {
    return name + " has no effect: " + reason + ".";
  }
}
