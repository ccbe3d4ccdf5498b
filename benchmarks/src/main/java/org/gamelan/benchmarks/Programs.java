package org.gamelan.benchmarks;

import static org.gamelan.benchmarks.Contender.GAMELAN;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gamelan.benchmarks.programs.Program;

/** Times whole programs in turn, from the command to its end, and holds their results equal. */
final class Programs implements Study {
  private static final int RANKS = 2;
  private static final int RUNS = 3;

  /** A C compiler may fuse a product and a sum, which rounds once instead of twice. */
  private static final double TOLERANCE = 1e-9;

  private static final Pattern RESULT = Pattern.compile("(?m)^result (\\S+) (\\S+)$");

  /** The JVM compiles for the processor at hand, so C may too. */
  private static final Twins TWINS =
      new Twins(
          _ -> List.of(Program.class.getName()), "c-programs", List.of("-O3", "-march=native"));

  private record Job(String name, String program, int size, int rounds) {}

  private static final List<Job> JOBS =
      List.of(
          new Job("heat, short", "heat", 256, 45_000),
          new Job("heat, long", "heat", 1024, 11_000),
          new Job("conjugate gradient, short", "gradient", 20_000, 30),
          new Job("conjugate gradient, long", "gradient", 400_000, 5),
          new Job("sample sort, short", "sort", 250_000, 36),
          new Job("sample sort, long", "sort", 5_000_000, 6));

  /** One run of a program. The times are in seconds. */
  record Run(double whole, double communicating, double checksum) {
    boolean agreesWith(Run other) {
      return Math.abs(checksum - other.checksum) <= TOLERANCE * Math.abs(checksum);
    }
  }

  /** A contender's runs of one job. */
  private record Entry(Contender contender, List<String> command, List<Run> runs) {
    double median(ToDoubleFunction<Run> time) {
      return Timings.median(runs.stream().mapToDouble(time).sorted().toArray());
    }
  }

  @Override
  public String name() {
    return "programs";
  }

  @Override
  public List<String> rows(Pattern filter) {
    return jobs(filter).stream().map(Job::name).toList();
  }

  private static List<Job> jobs(Pattern filter) {
    return JOBS.stream().filter(job -> filter.matcher(job.name).find()).toList();
  }

  @Override
  public String run(Installer installer, Pattern filter, List<Contender> contenders, double effort)
      throws IOException, InterruptedException {
    var commands = new EnumMap<Contender, List<String>>(Contender.class);
    for (Contender each : contenders) {
      if (each == GAMELAN || each.isC) {
        commands.put(each, installer.of(TWINS).command(each, RANKS, Suite.Medium.SHARED_MEMORY));
      }
    }
    var header = new ArrayList<>(List.of("Row", "Time"));
    commands.keySet().forEach(contender -> header.add(contender.label));
    if (commands.size() > 1) {
      header.add("Best C / Gamelan");
    }
    var text = new StringBuilder("### programs (" + RANKS + " ranks, seconds)\n\n");
    text.append(Table.line(header)).append("|---|---|" + "--:|".repeat(header.size() - 2) + "\n");
    for (Job job : jobs(filter)) {
      var entries = new ArrayList<Entry>();
      commands.forEach((each, command) -> entries.add(new Entry(each, command, new ArrayList<>())));
      race(job, entries, (int) Math.ceil(RUNS * effort));
      text.append(line(job, "whole", entries, Run::whole));
      text.append(line(job, "communication", entries, Run::communicating));
    }
    return text.toString();
  }

  /** Gamelan's entry is the first. After one turn, only the fastest of the others goes on. */
  private static void race(Job job, List<Entry> entries, int turns)
      throws IOException, InterruptedException {
    Entry own = entries.getFirst();
    List<Entry> racing = entries;
    for (int turn = 0; turn < turns; turn++) {
      for (Entry entry : racing) {
        Run run = once(job, entry.contender, entry.command);
        entry.runs.add(run);
        Run first = own.runs.getFirst();
        if (!run.agreesWith(first)) {
          throw new BenchmarkException(
              "%s gave the checksum %s under %s, and %s under Gamelan."
                  .formatted(job.name, run.checksum, entry.contender.label, first.checksum));
        }
      }
      if (turn == 0 && entries.size() > 1) {
        racing = List.of(own, bestC(entries, Run::whole));
      }
    }
  }

  private static Run once(Job job, Contender contender, List<String> launcher)
      throws IOException, InterruptedException {
    var command = new ArrayList<>(launcher);
    Collections.addAll(command, job.program, "" + job.size, "" + job.rounds);
    long start = System.nanoTime();
    try (var launch = new Launch(contender, command)) {
      launch.finish();
      double whole = (System.nanoTime() - start) / 1e9;
      Matcher result = RESULT.matcher(launch.output());
      if (!result.find()) {
        throw launch.failure("printed no result");
      }
      return new Run(
          whole, Double.parseDouble(result.group(2)), Double.parseDouble(result.group(1)));
    }
  }

  private static String line(
      Job job, String title, List<Entry> entries, ToDoubleFunction<Run> time) {
    var cells = new ArrayList<>(List.of(job.name, title));
    Entry own = entries.getFirst();
    for (Entry entry : entries) {
      cells.add(
          (entry.runs.size() < own.runs.size() ? "~" : "") + Table.rounded(entry.median(time)));
    }
    if (entries.size() > 1) {
      cells.add(Table.times(bestC(entries, time).median(time) / own.median(time)));
    }
    return Table.line(cells);
  }

  private static Entry bestC(List<Entry> entries, ToDoubleFunction<Run> time) {
    return entries.stream()
        .filter(entry -> entry.contender.isC)
        .min(Comparator.comparingDouble(entry -> entry.median(time)))
        .orElseThrow();
  }
}
