package org.gamelan.launcher.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.Platform;
import org.gamelan.launcher.jvm.RankCommands;
import org.gamelan.launcher.place.Allocation;
import org.gamelan.launcher.remote.RemoteShell;
import org.gamelan.settings.Setting;
import org.gamelan.startup.pmi.ForeignLauncher;
import org.gamelan.startup.pmi.LaunchEnvironment;
import org.gamelan.startup.pmix.PmixClient;
import org.gamelan.transport.fabric.AbiLibrary;
import org.gamelan.transport.fabric.Fabric;
import org.gamelan.transport.tcp.Interfaces;

/** {@code gamelan doctor}: what a job that is started here would use, and what would stop it. */
final class Doctor {
  private static final int MOST_NAMED_NODES = 8;

  private final Installation installation;
  private final StringBuilder report = new StringBuilder();
  private final Set<String> problems = new LinkedHashSet<>();

  private Doctor(Installation installation) {
    this.installation = installation;
  }

  /** Prints the report in one piece, and returns 1 if it has found a problem. */
  static int run(Installation installation) {
    var doctor = new Doctor(installation);
    doctor.examine();
    System.out.print(doctor.report);
    doctor.problems.forEach(problem -> System.err.println("gamelan: " + problem));
    return doctor.problems.isEmpty() ? 0 : 1;
  }

  private void examine() {
    int cores = Runtime.getRuntime().availableProcessors();
    String system = System.getProperty("os.name") + " " + System.getProperty("os.arch");
    row("Gamelan", () -> List.of(Installation.version() + " at " + installation.root()));
    row("JDK", () -> List.of(Runtime.version() + " at " + System.getProperty("java.home")));
    row("Host", () -> List.of(Platform.hostName() + ", " + system + ", " + cores + " processors"));
    row("Launcher", Doctor::launcher);
    row("PMIx", Doctor::pmix);
    row("Transports", Doctor::transports);
    row("Fabric", Doctor::fabric);
    row("Interfaces", Doctor::interfaces);
    for (Setting setting : Setting.all()) {
      row(setting == Setting.all().getFirst() ? "Settings" : "", () -> List.of(inForce(setting)));
    }
  }

  private void row(String title, Supplier<List<String>> finding) {
    List<String> lines;
    try {
      lines = finding.get();
    } catch (MpiException | LaunchException e) {
      problems.add(String.valueOf(e.getMessage()));
      lines = List.of("PROBLEM: " + e.getMessage());
    }
    for (int i = 0; i < lines.size(); i++) {
      report.append("%-12s%s%n".formatted(i == 0 ? title : "", lines.get(i)));
    }
  }

  private static List<String> launcher() {
    var lines = new ArrayList<String>();
    if (System.getenv(LaunchEnvironment.SOCKET) != null) {
      lines.add(
          "Gamelan's mpiexec started this process, as rank "
              + System.getenv(LaunchEnvironment.RANK));
    } else {
      ForeignLauncher.current()
          .ifPresent(way -> lines.add("this process was started with " + way.description()));
    }
    Optional<Allocation> allocation = Allocation.in(System.getenv());
    lines.add(
        allocation
            .map(Doctor::describe)
            .orElse("mpiexec runs ranks on this host, unless others are named"));
    RemoteShell shell = RemoteShell.choose(null, allocation.isPresent());
    String command = shell.words().getFirst();
    Optional<Path> file = RankCommands.findExecutable(command, Path.of(""), System.getenv());
    lines.add(
        "other hosts are reached with "
            + String.join(" ", shell.words())
            + file.map(path -> " (" + path + ")").orElse(", which is not installed"));
    return lines;
  }

  private static String describe(Allocation allocation) {
    List<String> nodes = allocation.nodes();
    return "mpiexec uses Slurm job %s: %d slots on %d nodes (%s%s)"
        .formatted(
            allocation.id(),
            allocation.slots().total(),
            nodes.size(),
            String.join(", ", nodes.stream().limit(MOST_NAMED_NODES).toList()),
            nodes.size() > MOST_NAMED_NODES ? ", ..." : "");
  }

  /** A missing libpmix is a problem only where it is needed, or has been named. */
  private static List<String> pmix() {
    Optional<ForeignLauncher> way = ForeignLauncher.current().filter(ForeignLauncher.PMIX::equals);
    String library = PmixClient.library(way.flatMap(ForeignLauncher::daemon));
    try {
      return List.of(library + ": " + PmixClient.version(library));
    } catch (MpiException e) {
      if (way.isPresent() || !Setting.PMIX_LIBRARY.value().isEmpty()) {
        throw e;
      }
      return List.of("no " + library + ", which only srun --mpi=pmix needs");
    }
  }

  private static List<String> transports() {
    boolean onLinux = Setting.OS.value().equals("auto") && Platform.LINUX;
    String memory =
        "shared memory, " + (onLinux ? "in anonymous files" : "in mapped temporary files");
    String network = Fabric.isWanted() ? "the fabric" : "TCP";
    boolean apart = Setting.TRANSPORT.value().equals("tcp") || Fabric.isWantedEverywhere();
    return List.of(
        "on one host: " + (apart ? network : memory),
        "between hosts: " + network + ", not encrypted");
  }

  /** A missing library is a problem only where it is needed, or has been named. */
  private static List<String> fabric() {
    String how = Setting.TRANSPORT.variable() + "=fabric";
    try {
      String library = AbiLibrary.load().description();
      return List.of(Fabric.isWanted() ? library : library + ", which " + how + " would use");
    } catch (MpiException e) {
      if (Fabric.isWanted() || !Setting.FABRIC_LIBRARY.value().isEmpty()) {
        throw e;
      }
      return List.of("no libmpi_abi, which only " + how + " needs");
    }
  }

  /** A laptop without a network runs jobs all the same. */
  private static List<String> interfaces() {
    try {
      return Interfaces.chosen().stream().map(Interfaces.Address::toString).toList();
    } catch (MpiException e) {
      if (!Setting.INTERFACES.value().isEmpty()) {
        throw e;
      }
      return List.of("none but loopback, so jobs keep to this host");
    }
  }

  private static String inForce(Setting setting) {
    String value = setting.value();
    return switch (setting.origin()) {
      case DEFAULT ->
          setting.variable() + (value.isEmpty() ? " is not set" : "=" + value + " (default)");
      case VARIABLE -> setting.variable() + "=" + value;
      case PROPERTY -> setting.variable() + "=" + value + " (from -D" + setting.property() + ")";
    };
  }
}
