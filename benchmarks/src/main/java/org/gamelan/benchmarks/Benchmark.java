package org.gamelan.benchmarks;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gamelan.benchmarks.worker.Litterer;
import org.gamelan.benchmarks.worker.Memory;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code bin/benchmark}. */
@Command(
    name = "benchmark",
    sortOptions = false,
    description = "Runs the same jobs in Gamelan and in C under other MPI libraries, in turn.")
public final class Benchmark implements Callable<Integer> {
  private static final double MOST_EFFORT = 1000;

  /** Which samples the tables show. */
  enum Shown {
    COMMONEST,
    NEAR,
    FAR,
    BOTH
  }

  /** The garbage collectors that ranks can be given. */
  enum Collector {
    G1("-XX:+UseG1GC"),
    SERIAL("-XX:+UseSerialGC"),
    ZGC("-XX:+UseZGC");

    final String option;

    Collector(String option) {
      this.option = option;
    }
  }

  private static List<String> names(List<Suite> all) {
    return Stream.concat(all.stream().map(Suite::name), Study.all().map(Study::name)).toList();
  }

  private static final class SuiteNames implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return names(Catalogue.all(Memory.LIBRARY)).iterator();
    }
  }

  @Parameters(
      paramLabel = "SUITE",
      completionCandidates = SuiteNames.class,
      description = "The suites to run. Default: all; see --list.")
  List<String> suiteNames = List.of();

  @Option(
      names = {"-r", "--rows"},
      paramLabel = "REGEX",
      description = "Only the rows whose names contain a match.")
  Pattern filter = Pattern.compile("");

  @Option(
      names = {"-c", "--contenders"},
      paramLabel = "NAME",
      split = ",",
      description =
          "Some of gamelan, openmpi, mpich, intel, openmpi_dialect, mpj_dialect, mpj_express. Default: all that a suite has.")
  List<Contender> contenders = List.of(Contender.values());

  @Option(
      names = {"-e", "--effort"},
      paramLabel = "FACTOR",
      description = "Scales the number of samples and, above 1, the warm-up. Default: 1.")
  double effort = 1;

  @Option(
      names = {"-p", "--placement"},
      paramLabel = "CLASS",
      description = "Show near, far, both, or each row's commonest (the default).")
  Shown shown = Shown.COMMONEST;

  @Option(
      names = {"-m", "--memory"},
      paramLabel = "KIND",
      description = "The buffers of collectives: library (the default), native or array.")
  Memory memory = Memory.LIBRARY;

  @Option(
      names = {"-g", "--collector"},
      paramLabel = "NAME",
      description =
          "The ranks' garbage collector: g1, serial or zgc. Default: the launcher's choice.")
  @Nullable Collector collector;

  @Option(
      names = {"-a", "--allocate"},
      description = "Run a thread that makes garbage beside each Java rank.")
  boolean allocate;

  @Option(
      names = {"-l", "--list"},
      description = "List the rows, and run nothing.")
  boolean list;

  @Option(
      names = "--completion",
      description = "Print a script for Bash. Use it as: source <(bin/benchmark --completion)")
  boolean completion;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private final Installer installer;
  private final PrintWriter out;
  private final Summary summary = new Summary();

  private Benchmark(Installer installer, PrintWriter out) {
    this.installer = installer;
    this.out = out;
  }

  /** Runs the command. A system property names the project's folder. */
  public static void main(String[] arguments) {
    var installer = new Installer(Path.of(System.getProperty("gamelan.root")));
    System.exit(run(installer, new PrintWriter(System.out, true, System.out.charset()), arguments));
  }

  static int run(Installer installer, PrintWriter out, String... arguments) {
    return new CommandLine(new Benchmark(installer, out))
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(
            (failure, line, _) -> {
              if (!(failure instanceof BenchmarkException)) {
                throw failure;
              }
              line.getErr().println("benchmark: " + failure.getMessage());
              return 1;
            })
        .execute(arguments);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (completion) {
      out.println(AutoComplete.bash("benchmark", new CommandLine(this)));
      return 0;
    }
    if (!(effort > 0 && effort <= MOST_EFFORT)) {
      throw new BenchmarkException(
          "the effort must be above 0 and at most 1000, not " + effort + ".");
    }
    if (!List.of(Memory.LIBRARY, Memory.NATIVE, Memory.ARRAY).contains(memory)) {
      throw new BenchmarkException("the memory must be library, native or array.");
    }
    List<Study> studies = Study.selected(this::isNamed, filter, contenders);
    for (Suite suite : selectedSuites(studies.isEmpty())) {
      if (list) {
        suite.rows().forEach(row -> out.println(suite.name() + ": " + row.name()));
      } else {
        run(suite);
      }
    }
    for (Study study : studies) {
      if (list) {
        study.rows(filter).forEach(row -> out.println(study.name() + ": " + row));
      } else {
        out.println(study.run(installer(), filter, contenders, effort));
      }
    }
    if (summary.spansSuites()) {
      out.println(summary.render());
    }
    return 0;
  }

  private Installer installer() {
    var options = new ArrayList<String>();
    if (collector != null) {
      options.add(collector.option);
    }
    if (allocate) {
      options.add("-D" + Litterer.PROPERTY + "=true");
    }
    return installer.with(options);
  }

  private boolean isNamed(String suite) {
    return suiteNames.isEmpty() || suiteNames.contains(suite);
  }

  private List<Suite> selectedSuites(boolean needsOne) {
    List<Suite> all = Catalogue.all(memory);
    List<String> names = names(all);
    for (String name : suiteNames) {
      if (!names.contains(name)) {
        throw new BenchmarkException("no suite is named " + name + "; there are " + names + ".");
      }
    }
    List<Suite> selected =
        all.stream()
            .filter(suite -> isNamed(suite.name()))
            .filter(suite -> !Collections.disjoint(suite.contenders(), contenders))
            .map(suite -> suite.only(filter))
            .filter(suite -> !suite.rows().isEmpty())
            .toList();
    if (needsOne && selected.isEmpty()) {
      throw new BenchmarkException(
          "no row of those suites and contenders matches \"" + filter + "\"; --list shows them.");
    }
    return selected;
  }

  private void run(Suite suite) throws IOException, InterruptedException {
    var commands = new EnumMap<Contender, List<String>>(Contender.class);
    for (Contender contender : contenders.stream().filter(suite.contenders()::contains).toList()) {
      commands.put(
          contender, installer().command(contender, suite.ranks(), suite.medium(), suite.trait()));
    }
    List<Function<Timings, Placement>> views = views(suite);
    List<Timings> results;
    try (var race = new Race(suite, commands, effort)) {
      results = race.run(timings -> usable(timings, views, suite));
    }
    List<Contender> racing = List.copyOf(commands.keySet());
    var table = new Table(suite, racing);
    views.forEach(view -> out.println(table.render(results, view)));
    String steps = Steps.render(racing, results);
    if (!steps.isEmpty()) {
      out.println(steps);
    }
    if (racing.stream().anyMatch(contender -> contender.isC)) {
      summary.add(table.scores(results, views.size() == 1 ? views.getFirst() : Timings::commonest));
    }
  }

  /** Samples of mixed classes are a last resort, and no reason to stop sampling. */
  private static int usable(
      Timings timings, List<Function<Timings, Placement>> views, Suite suite) {
    return views.stream()
        .map(view -> view.apply(timings))
        .mapToInt(used -> used == Placement.ANY && suite.isProbed() ? 0 : timings.common(used))
        .min()
        .orElseThrow();
  }

  private List<Function<Timings, Placement>> views(Suite suite) {
    if (!suite.isProbed()) {
      return List.of(_ -> Placement.ANY);
    }
    return switch (shown) {
      case COMMONEST -> List.of(Timings::commonest);
      case NEAR -> List.of(_ -> Placement.NEAR);
      case FAR -> List.of(_ -> Placement.FAR);
      case BOTH -> List.of(_ -> Placement.NEAR, _ -> Placement.FAR);
    };
  }
}
