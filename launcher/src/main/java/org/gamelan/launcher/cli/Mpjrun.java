package org.gamelan.launcher.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.Program;
import org.gamelan.launcher.jvm.JavaLine;
import org.gamelan.launcher.place.Slots;
import org.gamelan.settings.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command line of {@code mpjrun}, which is MPJ Express's. */
@Command(
    name = "mpjrun",
    customSynopsis = "mpjrun [OPTIONS] CLASS|-jar JAR|FILE.java [ARGUMENTS]",
    description = {
      "Runs a program for MPJ Express as the ranks of one MPI job.",
      "Options of java, such as -cp, -D and -Xmx, may stand among the OPTIONS."
    },
    sortOptions = false,
    versionProvider = Version.class,
    footer = {
      "",
      "Examples:",
      "  mpjrun -np 4 -cp classes org.example.Main input.txt",
      "  mpjrun -np 4 -Xmx2g -jar app.jar"
    })
final class Mpjrun {
  private static final Set<String> MAY_FOLLOW_THE_CLASS =
      Set.of("-np", "-dev", "-machinesfile", "-wdir", "-cp", "-psl");
  private static final List<String> DEVICES =
      List.of("multicore", "niodev", "hybdev", "native", "mxdev");
  private static final String NO_ARGUMENTS = "-D" + Setting.MPJ_ARGUMENTS.property() + "=off";
  private static final int HYBRID_ARGUMENTS = 8;

  @Mixin private final ProgramOptions program = new ProgramOptions();

  @Option(
      names = "-dev",
      paramLabel = "DEVICE",
      description = "multicore, niodev or hybdev. multicore keeps the job to this machine.")
  private @Nullable String device;

  @Option(
      names = {"--no-mpj-arguments", "-no-mpj-arguments"},
      description =
          "Gives main only your arguments, without the rank, size and device before them.")
  private boolean onlyUsersArguments;

  @Option(names = "-class", hidden = true)
  @SuppressWarnings("unused") // The word that follows is the class in any case.
  private boolean classFollows;

  @Mixin private final JobOptions job = new JobOptions();

  private Mpjrun() {}

  static CommandLine options() {
    return new CommandLine(new Mpjrun());
  }

  /** The job that the words describe; empty if they asked for help, which has been printed. */
  static Optional<JobPlan> parse(List<String> words, Consumer<String> printer) {
    return parse(words, MAY_FOLLOW_THE_CLASS, printer);
  }

  /** The same, where {@code lateOptions} may also stand among the program's arguments. */
  static Optional<JobPlan> parse(
      List<String> words, Set<String> lateOptions, Consumer<String> printer) {
    var options = new Mpjrun();
    var line = new Line(options, words);
    line.skipJava();
    line.takeLateOptions(lateOptions);
    return line.apply(options.program, options.job)
        ? Optional.of(options.plan(line, printer))
        : Optional.empty();
  }

  private JobPlan plan(Line line, Consumer<String> printer) {
    if (line.program().isEmpty()) {
      throw LaunchException.usage("name a class to run, as in: mpjrun -np 4 Main");
    }
    var notes = new ArrayList<>(line.notes());
    var seating = new Seating(job.placement);
    int ranks = seating.addMpj(program.ranks(), hosts(notes));
    List<String> jvmOptions = new ArrayList<>(JavaLine.withOneClassPath(line.jvmOptions()));
    jvmOptions.removeIf(Mpjrun::isIdeAgent);
    var words = new ArrayList<>(line.program());
    if (onlyUsersArguments || wantsNoArguments(jvmOptions)) {
      jvmOptions.add(NO_ARGUMENTS);
    } else {
      words.addAll(1, leadingArguments(ranks));
    }
    if (words.getFirst().endsWith(".jar")) {
      jvmOptions.add("-jar");
    }
    words.set(0, words.getFirst().replaceFirst("\\.class$", ""));
    words.addFirst("java");
    return job.plan(
        List.of(program.program(jvmOptions, words, ranks, Map.of())),
        seating,
        Dialect.MPJ,
        notes,
        printer);
  }

  /** IntelliJ's agent talks to the IDE, which expects one process. */
  static boolean isIdeAgent(String option) {
    return option.startsWith("-javaagent:") && option.contains("idea_rt.jar");
  }

  private static boolean wantsNoArguments(List<String> jvmOptions) {
    return jvmOptions.contains(NO_ARGUMENTS) || !Setting.MPJ_ARGUMENTS.isOn();
  }

  /** The cluster devices read the file "machines" by default, and multicore reads none. */
  private Optional<Slots> hosts(List<String> notes) {
    if (device != null && !DEVICES.contains(device)) {
      throw LaunchException.usage(
          "-dev is "
              + device
              + ". The nearest device is "
              + Spelling.nearest(device, DEVICES)
              + ".");
    }
    if ("multicore".equals(device)) {
      if (program.namesHosts()) {
        notes.add("the hosts have no effect: -dev multicore runs on this machine.");
      }
      return Optional.of(Slots.THIS_MACHINE);
    }
    if (device != null && !program.namesHosts() && Files.isRegularFile(Path.of("machines"))) {
      program.setHostFile("machines");
    }
    return program.hosts();
  }

  private List<String> leadingArguments(int ranks) {
    String name = device == null || device.equals("multicore") ? "smpdev" : device;
    var arguments = new ArrayList<>(List.of(Program.RANK, Integer.toString(ranks), name));
    while (name.equals("hybdev") && arguments.size() < HYBRID_ARGUMENTS) {
      arguments.add("0");
    }
    return arguments;
  }
}
