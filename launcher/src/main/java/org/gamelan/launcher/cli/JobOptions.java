package org.gamelan.launcher.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.job.Debugging;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.Layout;
import org.gamelan.launcher.job.Program;
import org.gamelan.launcher.output.RankFiles;
import org.gamelan.launcher.profile.Profile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that hold for a whole job, under both {@code mpiexec} and {@code mpjrun}. */
final class JobOptions {
  static final String PROFILE = "--profile";
  static final String TRACE = "--trace";

  @Mixin final PlacementOptions placement = new PlacementOptions();

  @Option(
      names = {"--tag-output", "-tag-output", "-l", "-prepend-rank"},
      description = "Begins each line of output with its rank and stream.")
  private boolean tagOutput;

  @Option(
      names = "--output-dir",
      paramLabel = "FOLDER",
      description = "Sends each rank's output to rank-N.stdout and rank-N.stderr in that folder.")
  private @Nullable Path outputFolder;

  @Option(
      names = "--debug",
      paramLabel = "RANK",
      split = ",",
      description = "Has those ranks wait for a debugger, on their host's loopback.")
  private List<Integer> debuggedRanks = new ArrayList<>();

  @Option(
      names = "--debug-port",
      paramLabel = "PORT",
      description = "The first such rank's port, or 0 for any. Default: 5005.")
  private int debugPort = 5005;

  @Option(
      names = {"--timeout", "-timeout"},
      paramLabel = "SECONDS",
      description = "Ends the job after so long, and shows what each rank was doing.")
  private @Nullable Double timeout;

  @Option(
      names = PROFILE,
      paramLabel = "FILE.html",
      description = "Writes a page that shows where the time goes, and who waits for whom.")
  private @Nullable Path report;

  @Option(
      names = TRACE,
      paramLabel = "FILE.json",
      description = "Writes the ranks' calls as a trace that Perfetto opens.")
  private @Nullable Path trace;

  @Option(
      names = {
        "--oversubscribe",
        "-oversubscribe",
        "--allow-run-as-root",
        "-allow-run-as-root",
        "-genvall",
        "-envall"
      },
      hidden = true)
  @SuppressWarnings("unused") // Each asks for what always holds.
  private boolean alwaysSo;

  @Option(
      names = {"--fault-tolerant", "-disable-auto-cleanup"},
      description = "Lets the job go on when a rank dies; calls that need that rank throw.")
  private boolean faultTolerant;

  @Option(names = "--with-ft", hidden = true)
  private @Nullable String openMpiTolerance;

  @Option(
      names = {"-q", "--quiet"},
      description = "Leaves out the notes about options that have no effect.")
  private boolean quiet;

  @Option(
      names = {"-h", "--help", "-help"},
      usageHelp = true,
      description = "Prints this help.")
  @SuppressWarnings("unused")
  private boolean help;

  @Option(
      names = {"-V", "--version", "-version"},
      versionHelp = true,
      description = "Prints the version.")
  @SuppressWarnings("unused")
  private boolean version;

  /** Sets {@link #PROFILE} or {@link #TRACE}. */
  void setFile(String option, Path file) {
    if (option.equals(PROFILE)) {
      report = file;
    } else {
      trace = file;
    }
  }

  /** The job of these programs. The notes tell of options that had no effect. */
  JobPlan plan(
      List<Program> programs,
      Seating seating,
      Dialect dialect,
      List<String> notes,
      Consumer<String> printer) {
    Layout layout = seating.layout();
    if (!quiet) {
      notes.stream().distinct().forEach(printer);
    }
    var debugging = Debugging.of(debuggedRanks, debugPort, layout.hostOfRank().size());
    Optional<Duration> limit = limit();
    if (limit.isPresent() && !debuggedRanks.isEmpty()) {
      printer.accept("--timeout has no effect: with --debug, a rank may stand for any time.");
      limit = Optional.empty();
    }
    if (tagOutput && outputFolder != null) {
      throw LaunchException.usage("give --tag-output or --output-dir, and not both.");
    }
    Optional<RankFiles> files = Optional.ofNullable(outputFolder).map(RankFiles::in);
    var profile = new Profile(Optional.ofNullable(report), Optional.ofNullable(trace));
    profile.requireFewEnough(layout.hostOfRank().size());
    return new JobPlan(
        programs, dialect, layout, toleratesFaults(), tagOutput, files, debugging, limit, profile);
  }

  private boolean toleratesFaults() {
    if (openMpiTolerance != null && !List.of("ulfm", "mpi", "no").contains(openMpiTolerance)) {
      throw new LaunchException(
          LaunchException.USAGE, "--with-ft is " + openMpiTolerance + ". Give ulfm, mpi or no.");
    }
    return faultTolerant || (openMpiTolerance != null && !openMpiTolerance.equals("no"));
  }

  private Optional<Duration> limit() {
    if (timeout != null && !(timeout > 0)) {
      throw new LaunchException(
          LaunchException.USAGE, "--timeout is " + timeout + ". Give a number of seconds above 0.");
    }
    return Optional.ofNullable(timeout).map(seconds -> Duration.ofMillis((long) (seconds * 1000)));
  }
}
