package org.gamelan.startup.pmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.gamelan.dynamic.Spawner;
import org.gamelan.os.StreamSocket;
import org.gamelan.startup.JobManager;
import org.gamelan.startup.pmix.PmixClient;
import org.gamelan.transport.fabric.Fabric;
import org.jspecify.annotations.Nullable;

/** The ways in which other launchers tell a process that it is a rank. */
public enum ForeignLauncher {
  DESCRIPTOR("PMI_FD", "PMI-1 over an inherited socket (Hydra, or srun --mpi=pmi2)"),
  PORT("PMI_PORT", "PMI-1 over TCP (Hydra with -pmi-port)"),
  PMIX("PMIX_RANK", "PMIx (Open MPI's mpirun, or srun --mpi=pmix)");

  private static final String STEP_TASKS = "SLURM_STEP_NUM_TASKS";

  private final String variable;
  private final String description;

  ForeignLauncher(String variable, String description) {
    this.variable = variable;
    this.description = description;
  }

  /** The way in which this process was told, if any. */
  public static Optional<ForeignLauncher> current() {
    for (ForeignLauncher launcher : values()) {
      String value = System.getenv(launcher.variable);
      if (value != null && (launcher != DESCRIPTOR || DescriptorLines.isSocket(value))) {
        return Optional.of(launcher);
      }
    }
    return Optional.empty();
  }

  /**
   * Whether this is the only task of a Slurm step. That may be a shell, in which programs run one
   * after another, and Slurm would let only the first of them join.
   */
  public static boolean isLoneTask() {
    return "1".equals(System.getenv(STEP_TASKS))
        && System.getenv(Spawner.PROGRAM_VARIABLE) == null
        && ("1".equals(System.getenv(LaunchEnvironment.SIZE))
            || System.getenv().getOrDefault("PMIX_NAMESPACE", "").startsWith("slurm."));
  }

  /** Joins the job; null if this process is to run alone. */
  static @Nullable Membership join() {
    Optional<ForeignLauncher> launcher = current();
    if (launcher.isEmpty() && Fabric.isWanted() && System.getenv(DESCRIPTOR.variable) == null) {
      // The fabric's library may know a launcher that Gamelan does not, such as Cray's.
      return ForeignJob.over(new CarrierManager(), Optional.empty());
    } else if (launcher.isEmpty()) {
      warnOfTasksWithoutPmi();
    }
    return launcher.isEmpty() || isLoneTask() ? null : launcher.get().connect();
  }

  /** Without this, each task would silently compute the whole answer as rank 0 of 1. */
  private static void warnOfTasksWithoutPmi() {
    String tasks = System.getenv(STEP_TASKS);
    if (tasks != null
        && !tasks.equals("1")
        && "0".equals(System.getenv("SLURM_PROCID"))
        && System.getenv(DESCRIPTOR.variable) == null) {
      System.err.println(
          "Gamelan: srun started "
              + tasks
              + " tasks without PMI, so each runs alone. For one job of them all, use srun --mpi=pmi2.");
    }
  }

  /** How it shows itself, and who uses it. */
  public String description() {
    return description;
  }

  /** The launcher's process on this host. */
  public Optional<ProcessHandle> daemon() {
    return ancestorsUpToDaemon().reversed().stream().findFirst();
  }

  private @Nullable Membership connect() {
    Optional<ProcessHandle> daemon = daemon();
    if (this == PMIX && isChildOfRank(ancestorsUpToDaemon())) {
      return null;
    } else if (Fabric.isWanted()) {
      return ForeignJob.over(new CarrierManager(), daemon);
    }
    JobManager manager =
        switch (this) {
          case DESCRIPTOR -> overDescriptor();
          case PORT -> overPort();
          case PMIX -> new PmixClient(daemon);
        };
    return ForeignJob.over(manager, daemon);
  }

  private static JobManager overDescriptor() {
    var lines = new DescriptorLines(number(DESCRIPTOR.variable));
    return started(lines, number(LaunchEnvironment.RANK), number(LaunchEnvironment.SIZE));
  }

  /** The launcher answers the greeting, and then sets the size, the rank and a debugging level. */
  private static JobManager overPort() {
    String address = System.getenv(PORT.variable);
    SocketLines lines;
    try {
      int colon = address.lastIndexOf(':');
      lines =
          new SocketLines(
              StreamSocket.connect(
                  new InetSocketAddress(
                      address.substring(0, colon),
                      Integer.parseInt(address.substring(colon + 1)))));
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      throw PmiErrors.unreachable(address, e);
    }
    lines.send("cmd=initack pmiid=" + number("PMI_ID"));
    var facts =
        new PmiMessage(
            String.join(" ", lines.receive(), lines.receive(), lines.receive(), lines.receive()));
    return started(lines, facts.number("rank"), facts.number("size"));
  }

  private static JobManager started(LineChannel lines, int rank, int size) {
    var client = new PmiClient(lines, rank, size, false);
    client.init();
    return client;
  }

  private static int number(String variable) {
    try {
      return Integer.parseInt(System.getenv(variable));
    } catch (NumberFormatException e) {
      throw PmiErrors.noNumber(variable);
    }
  }

  /** Any wrappers, and then the launcher's process: the first that was not told as this one was. */
  private List<ProcessHandle> ancestorsUpToDaemon() {
    var ancestors = new ArrayList<ProcessHandle>();
    Optional<ProcessHandle> next = ProcessHandle.current().parent();
    while (next.isPresent()) {
      ancestors.add(next.get());
      next = wasTold(next.get()) ? next.get().parent() : Optional.empty();
    }
    return ancestors;
  }

  private boolean wasTold(ProcessHandle process) {
    try {
      byte[] variables = Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ"));
      String told = identity();
      return ("\0" + new String(variables, UTF_8))
          .contains("\0" + told + "=" + System.getenv(told) + "\0");
    } catch (IOException notOursToRead) {
      return false;
    }
  }

  /** A launcher that another started has a rank too, but in another namespace. */
  private String identity() {
    return this == PMIX ? "PMIX_NAMESPACE" : variable;
  }

  private static boolean isChildOfRank(List<ProcessHandle> ancestors) {
    return ancestors.reversed().stream()
        .skip(1)
        .anyMatch(process -> PmixClient.libraryOf(process).isPresent());
  }
}
