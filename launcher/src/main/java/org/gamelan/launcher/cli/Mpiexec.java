package org.gamelan.launcher.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.job.Job;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.Program;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command line of {@code mpiexec}. An instance holds one of the parts between colons. */
@Command(
    name = "mpiexec",
    customSynopsis = "mpiexec [OPTIONS] PROGRAM [ARGUMENTS] [: [OPTIONS] PROGRAM [ARGUMENTS]]...",
    description = "Runs a program as the ranks of one MPI job.",
    sortOptions = false,
    versionProvider = Version.class,
    footer = {
      "",
      "Examples:",
      "  mpiexec -n 4 Heat.java",
      "  mpiexec -n 4 java -Xmx2g -cp classes org.example.Main input.txt",
      "  mpiexec -n 1 Manager : -n 7 Worker"
    })
final class Mpiexec {
  @Option(
      names = {"-n", "-np", "--np"},
      paramLabel = "N",
      description =
          "How many ranks run the program. Default: one per core; 1 in a job with colons.")
  private @Nullable Integer ranks;

  @Option(
      names = {"--wdir", "-wdir"},
      paramLabel = "FOLDER",
      description = "The ranks' working directory.")
  private String directory = "";

  @Option(
      names = "-x",
      paramLabel = "NAME[=VALUE]",
      description = "Sets an environment variable. Before the first program, it does so for all.")
  private List<String> variables = new ArrayList<>();

  @Option(
      names = {"--tag-output", "-tag-output"},
      description = "Begins each line of output with its rank and stream.")
  private boolean tagOutput;

  @Option(
      names = {"--oversubscribe", "-oversubscribe", "--allow-run-as-root"},
      description = "Accepted for Open MPI's scripts. Both are always allowed.")
  @SuppressWarnings("unused")
  private boolean[] alwaysAllowed = {};

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Prints this help.")
  @SuppressWarnings("unused")
  private boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Prints the version.")
  @SuppressWarnings("unused")
  private boolean version;

  @Parameters(
      paramLabel = "PROGRAM",
      description = "A .java file, a jar, a class name, a java command, or any executable.")
  private List<String> words = new ArrayList<>();

  static int run(List<String> words, Installation installation)
      throws IOException, InterruptedException {
    Optional<JobPlan> plan = parse(words);
    return plan.isPresent() ? new Job(plan.get(), installation).run() : 0;
  }

  /** The job that the words describe; empty if they asked for help, which has been printed. */
  static Optional<JobPlan> parse(List<String> words) {
    List<List<String>> parts = splitAtColons(words);
    int defaultRanks = parts.size() == 1 ? Runtime.getRuntime().availableProcessors() : 1;
    var programs = new ArrayList<Program>();
    boolean tagOutput = false;
    for (List<String> part : parts) {
      var options = new Mpiexec();
      var parser =
          new CommandLine(options)
              .setStopAtPositional(true)
              .setExpandAtFiles(false)
              .setOverwrittenOptionsAllowed(true)
              .setPosixClusteredShortOptionsAllowed(false);
      if (CommandLine.printHelpIfRequested(parser.parseArgs(part.toArray(new String[0])))) {
        return Optional.empty();
      }
      Map<String, String> shared =
          programs.isEmpty() ? Map.of() : programs.getFirst().environment();
      programs.add(options.program(defaultRanks, shared));
      tagOutput |= options.tagOutput;
    }
    return Optional.of(new JobPlan(programs, Dialect.OPENMPI, tagOutput));
  }

  private static List<List<String>> splitAtColons(List<String> words) {
    var parts = new ArrayList<List<String>>();
    parts.add(new ArrayList<>());
    for (String word : words) {
      if (word.equals(":")) {
        parts.add(new ArrayList<>());
      } else {
        parts.getLast().add(word);
      }
    }
    return parts;
  }

  private Program program(int defaultRanks, Map<String, String> shared) {
    int count = ranks == null ? defaultRanks : ranks;
    if (words.isEmpty()) {
      throw usage("name a program to run, as in: mpiexec -n 4 Heat.java");
    }
    if (count < 1) {
      throw usage("-n is " + count + ", but a program needs at least 1 rank.");
    }
    Path folder = Path.of(directory).toAbsolutePath();
    if (!Files.isDirectory(folder)) {
      throw usage("--wdir names " + folder + ", which is not a folder.");
    }
    return new Program(count, List.copyOf(words), folder, environment(shared));
  }

  /** A name alone needs no work, since ranks inherit the launcher's environment. */
  private Map<String, String> environment(Map<String, String> shared) {
    var environment = new HashMap<>(shared);
    for (String variable : variables) {
      int equals = variable.indexOf('=');
      if (equals == 0) {
        throw usage("-x " + variable + " has no name. Write -x NAME=VALUE.");
      } else if (equals > 0) {
        environment.put(variable.substring(0, equals), variable.substring(equals + 1));
      }
    }
    return environment;
  }

  private static LaunchException usage(String message) {
    return new LaunchException(LaunchException.USAGE, message);
  }
}
