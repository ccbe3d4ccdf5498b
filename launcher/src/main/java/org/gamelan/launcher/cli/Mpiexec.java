package org.gamelan.launcher.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.Program;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The command line of {@code mpiexec}. An instance holds one of the parts between colons. */
@Command(
    name = "mpiexec",
    customSynopsis = "mpiexec [OPTIONS] PROGRAM [ARGUMENTS] [: [OPTIONS] PROGRAM [ARGUMENTS]]...",
    description = {
      "Runs a program as the ranks of one MPI job.",
      "PROGRAM is a .java file, a jar, a class name, a java command, or any executable.",
      "Options of java, such as -cp, -D and -Xmx, may stand among the OPTIONS."
    },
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
  @Mixin private final ProgramOptions program = new ProgramOptions();

  @Mixin
  @SuppressWarnings("unused") // Picocli fills it; all parts share it.
  private final JobOptions job;

  private Mpiexec(JobOptions job) {
    this.job = job;
  }

  static CommandLine options() {
    return new CommandLine(new Mpiexec(new JobOptions()));
  }

  /** The job that the words describe; empty if they asked for help, which has been printed. */
  static Optional<JobPlan> parse(List<String> words, Consumer<String> printer) {
    return parseParts(splitAtColons(words), printer);
  }

  /** The same, for a job of one program, whose arguments may hold colons. */
  static Optional<JobPlan> parseOne(List<String> words, Consumer<String> printer) {
    return parseParts(List.of(words), printer);
  }

  private static Optional<JobPlan> parseParts(List<List<String>> parts, Consumer<String> printer) {
    var job = new JobOptions();
    var seating = new Seating(job.placement);
    var programs = new ArrayList<Program>();
    var notes = new ArrayList<String>();
    for (List<String> part : parts) {
      var options = new Mpiexec(job);
      var line = new Line(options, part);
      if (!line.apply(options.program, job)) {
        return Optional.empty();
      }
      if (line.program().isEmpty()) {
        throw LaunchException.usage("name a program to run, as in: mpiexec -n 4 Heat.java");
      }
      int ranks = seating.add(options.program, parts.size() == 1);
      Map<String, String> shared =
          programs.isEmpty() ? Map.of() : programs.getFirst().environment();
      programs.add(options.program.program(line.jvmOptions(), line.program(), ranks, shared));
      notes.addAll(line.notes());
    }
    return Optional.of(job.plan(programs, seating, Dialect.OPENMPI, notes, printer));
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
}
