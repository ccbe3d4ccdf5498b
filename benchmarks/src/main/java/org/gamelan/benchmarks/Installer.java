package org.gamelan.benchmarks;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.gamelan.benchmarks.worker.Worker;

/** Installs the C libraries and compiles the C twin as needed, and says how to launch a worker. */
final class Installer {
  /** MPICH cannot yield, only nap; without this a call of 8 ranks on 2 cores takes milliseconds. */
  private static final String MPICH_GIVES_WAY =
      "MPIR_CVAR_CH4_PROGRESS_THROTTLE=1 MPIR_CVAR_CH4_PROGRESS_THROTTLE_NO_PROGRESS_COUNT=1";

  /** Intel MPI notices too many ranks by itself, but not too many threads. */
  private static final String INTEL_GIVES_WAY = "I_MPI_THREAD_YIELD=2 I_MPI_SPIN_COUNT=1";

  private static final String MPICH_ON_TCP =
      "MPIR_CVAR_NOLOCAL=1 UCX_TLS=tcp,self UCX_NET_DEVICES=lo";

  private static final String MPICH_ON_FABRIC = "MPIR_CVAR_NOLOCAL=1 UCX_TLS=sm,self";

  private final Path root;
  private final Twins twins;
  private final List<String> jvmOptions;

  /** Takes the project's folder. */
  Installer(Path root) {
    this(root, Twins.WORKERS, List.of());
  }

  private Installer(Path root, Twins twins, List<String> jvmOptions) {
    this.root = root;
    this.twins = twins;
    this.jvmOptions = jvmOptions;
  }

  /** An installer whose commands start those programs instead of the workers. */
  Installer of(Twins programs) {
    return new Installer(root, programs, jvmOptions);
  }

  /** An installer whose commands give those options to the JVM of each rank. */
  Installer with(List<String> options) {
    return new Installer(root, twins, options);
  }

  List<String> command(Contender contender, int ranks, Suite.Medium medium)
      throws IOException, InterruptedException {
    return command(contender, ranks, medium, Suite.Trait.NONE);
  }

  /** The command that starts a contender's worker. The worker's arguments may be added to it. */
  List<String> command(Contender contender, int ranks, Suite.Medium medium, Suite.Trait trait)
      throws IOException, InterruptedException {
    boolean tcp = medium == Suite.Medium.TCP;
    boolean threaded = trait == Suite.Trait.TWO_THREADS;
    boolean crowded = ranks * (threaded ? 2 : 1) > Runtime.getRuntime().availableProcessors();
    String level = threaded ? "TWIN_THREADS=multiple " : "";
    return switch (contender) {
      case GAMELAN ->
          trait == Suite.Trait.RANKS_AS_THREADS
              ? threads(ranks)
              : over(medium, gamelan("modern", ranks));
      case OPENMPI_DIALECT -> gamelan("openmpi", ranks);
      case MPJ_DIALECT -> mpj().onGamelan(ranks);
      case MPJ_EXPRESS -> mpj().onMpjExpress(CondaPackages.folder().resolve("mpj"), ranks);
      case OPENMPI ->
          peer(
              "openmpi",
              "openmpi",
              level + "OMPI_MCA_mpi_yield_when_idle=" + (crowded ? 1 : 0),
              "--allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca osc ^ucx --mca btl "
                  + (tcp ? "self" : "self,sm")
                  + (tcp || medium == Suite.Medium.BOTH ? ",tcp --mca btl_tcp_if_include lo" : ""),
              ranks);
      case MPICH ->
          peer(
              "mpich",
              "mpich",
              level + mpichSettings(medium) + (crowded ? " " + MPICH_GIVES_WAY : ""),
              // Hydra refuses to spawn once it has been told how to bind.
              medium == Suite.Medium.BOTH ? "-launcher fork" : "-bind-to none",
              ranks);
      // Its package has no headers, but it shares MPICH's binary interface.
      case INTEL ->
          peer(
              "impi_rt",
              "mpich",
              level
                  + "I_MPI_FABRICS=shm I_MPI_PIN=off"
                  + (threaded && crowded ? " " + INTEL_GIVES_WAY : ""),
              "-hosts localhost",
              ranks);
    };
  }

  private List<String> gamelan(String api, int ranks) {
    var command = new ArrayList<>(List.of(root.resolve("bin/mpiexec").toString()));
    Collections.addAll(command, "-n", Integer.toString(ranks), "java");
    command.addAll(jvmOptions);
    Collections.addAll(command, "-cp", workerClasses().toString());
    command.addAll(twins.java().apply(api));
    return command;
  }

  /** A plain JVM, with no launcher. */
  private List<String> threads(int ranks) {
    var command = new ArrayList<>(List.of(MpjWorker.JDK_BIN.resolve("java").toString()));
    command.addAll(jvmOptions);
    Collections.addAll(command, "--enable-native-access=ALL-UNNAMED", "-cp");
    command.add(MpjWorker.path(root.resolve("lib/gamelan.jar"), workerClasses()));
    Collections.addAll(command, Worker.class.getName(), "threads", Integer.toString(ranks));
    return command;
  }

  private static String mpichSettings(Suite.Medium medium) {
    return switch (medium) {
      case SHARED_MEMORY, BOTH -> "UCX_TLS=sm,self";
      case TCP -> MPICH_ON_TCP;
      case FABRIC -> MPICH_ON_FABRIC;
    };
  }

  private static List<String> over(Suite.Medium medium, List<String> gamelan)
      throws IOException, InterruptedException {
    var command = new ArrayList<String>();
    if (medium == Suite.Medium.TCP) {
      Collections.addAll(command, "env", "GAMELAN_TRANSPORT=tcp");
    } else if (medium == Suite.Medium.FABRIC) {
      Collections.addAll(command, "env", "GAMELAN_TRANSPORT=fabric-only");
      command.add("GAMELAN_FABRIC_LIBRARY=" + CondaPackages.install("mpich").resolve("lib"));
      Collections.addAll(command, mpichSettings(medium).split(" ", -1));
    }
    command.addAll(gamelan);
    return command;
  }

  private MpjWorker mpj() {
    return new MpjWorker(root, workerClasses(), jvmOptions);
  }

  private static Path workerClasses() {
    var location = Worker.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(location.toString()));
  }

  private List<String> peer(String name, String headers, String settings, String options, int ranks)
      throws IOException, InterruptedException {
    Path prefix = CondaPackages.install(name);
    Path twin = compile(prefix, CondaPackages.install(headers));
    var command = new ArrayList<>(List.of("env", "I_MPI_ROOT=" + prefix));
    command.add("PATH=" + prefix.resolve("bin") + ":" + System.getenv("PATH"));
    Collections.addAll(command, settings.split(" ", -1));
    command.add(prefix.resolve("bin/mpiexec").toString());
    Collections.addAll(command, options.split(" ", -1));
    Collections.addAll(command, "-n", Integer.toString(ranks), twin.toString());
    return command;
  }

  private Path compile(Path prefix, Path headers) throws IOException, InterruptedException {
    Path twin =
        root.resolve("benchmarks/target/twin-" + twins.folder() + "-" + prefix.getFileName());
    Path libraries = prefix.resolve("lib");
    var command = new ArrayList<>(List.of("cc", "-o", twin.toString()));
    command.addAll(twins.options());
    boolean stale = !Files.exists(twin);
    try (Stream<Path> sources = Files.list(root.resolve("benchmarks/src/main/" + twins.folder()))) {
      for (Path source : sources.sorted().toList()) {
        stale = stale || source.toFile().lastModified() > twin.toFile().lastModified();
        if (source.toString().endsWith(".c")) {
          command.add(source.toString());
        }
      }
    }
    Collections.addAll(command, "-I" + headers.resolve("include"), "-L" + libraries);
    Collections.addAll(command, "-Wl,-rpath," + libraries, "-lmpi", "-lm", "-pthread");
    if (stale) {
      run(command, "compile the C jobs for " + prefix.getFileName(), "your system's gcc package");
    }
    return twin;
  }

  static void run(List<String> command, String purpose, String source)
      throws IOException, InterruptedException {
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw new BenchmarkException(
          "needs %s to %s: get it from %s. A benchmark does without it if you use --contenders gamelan."
              .formatted(command.getFirst(), purpose, source));
    }
    System.err.println("Running " + command.getFirst() + " to " + purpose);
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new BenchmarkException("could not " + purpose + ":\n" + output);
    }
  }
}
