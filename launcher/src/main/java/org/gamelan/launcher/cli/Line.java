package org.gamelan.launcher.cli;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.jvm.JavaLine;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** One program's part of a command line, sorted by whom its words are for. */
final class Line {
  private static final Set<String> RANKS = Set.of("-n", "-np");

  /** A profiled job must start as quickly as any other. */
  private static final Set<String> PROFILES = Set.of(JobOptions.PROFILE, JobOptions.TRACE);

  private final Object command;
  private final ArrayDeque<String> rest;
  private final List<String> own = new ArrayList<>();
  private final List<String> jvmOptions = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private @Nullable CommandLine parser;

  /** Sorts the options before the program. {@code command} has the launcher's, as annotations. */
  Line(Object command, List<String> words) {
    this.command = command;
    rest = new ArrayDeque<>(words);
    takeOptions();
  }

  /** Passes over the word {@code java} before the program, and takes the options after it. */
  void skipJava() {
    if ("java".equals(rest.peekFirst())) {
      rest.removeFirst();
      takeOptions();
    }
  }

  /**
   * Reading the annotations takes a sixth of a small job's time, so the usual line does without.
   */
  private CommandLine parser() {
    if (parser == null) {
      parser =
          new CommandLine(command)
              .setExpandAtFiles(false)
              .setOverwrittenOptionsAllowed(true)
              .setAllowOptionsAsOptionParameters(true)
              .setPosixClusteredShortOptionsAllowed(false);
    }
    return parser;
  }

  private void takeOptions() {
    while (!rest.isEmpty()
        && (rest.getFirst().startsWith("-") || rest.getFirst().startsWith("@"))) {
      if (rest.getFirst().equals("--")) {
        rest.removeFirst();
        break;
      }
      takeOption();
    }
  }

  private void takeOption() {
    String word = rest.getFirst();
    if (RANKS.contains(word) || PROFILES.contains(word)) {
      own.addAll(take(1));
      return;
    }
    if (JavaLine.isOption(word)) {
      jvmOptions.addAll(take(JavaLine.takesValue(word) ? 1 : 0));
      return;
    }
    String name = word.split("=", 2)[0];
    int attached = name.equals(word) ? 0 : 1;
    OptionSpec option = parser().getCommandSpec().optionsMap().get(name);
    if (option != null) {
      own.addAll(take(Math.max(0, option.arity().min() - attached)));
      return;
    }
    Optional<IdleOption> idle = IdleOption.named(name);
    if (idle.isPresent()) {
      take(Math.max(0, idle.get().values() - attached));
      notes.add(idle.get().note(name));
    } else {
      var names = new ArrayList<>(parser().getCommandSpec().optionsMap().keySet());
      names.addAll(IdleOption.allNames());
      names.addAll(List.of("-cp", "-classpath", "-jar"));
      throw LaunchException.usage(
          "Unknown option %s. The nearest is %s; --help lists them all."
              .formatted(name, Spelling.nearest(name, names)));
    }
  }

  private List<String> take(int values) {
    if (rest.size() <= values) {
      throw LaunchException.usage(
          rest.getFirst()
              + " must be followed by "
              + (values == 1 ? "a value." : values + " values."));
    }
    var taken = new ArrayList<String>();
    while (taken.size() <= values) {
      taken.add(rest.removeFirst());
    }
    return taken;
  }

  /** Takes these options from among the program's arguments too, unless they came before it. */
  void takeLateOptions(Set<String> names) {
    var kept = new ArrayList<String>();
    while (!rest.isEmpty()) {
      String word = rest.getFirst();
      if (names.contains(word)
          && rest.size() > 1
          && !own.contains(word)
          && !jvmOptions.contains(word)) {
        takeOption();
      } else {
        kept.add(rest.removeFirst());
      }
    }
    rest.addAll(kept);
  }

  /** Sets the command's options. Returns false if they asked for help, which has been printed. */
  boolean apply(ProgramOptions program, JobOptions job) {
    if (!isUsual()) {
      return !CommandLine.printHelpIfRequested(parser().parseArgs(own.toArray(new String[0])));
    }
    for (int i = 0; i < own.size(); i += 2) {
      if (RANKS.contains(own.get(i))) {
        program.setRanks(Integer.parseInt(own.get(i + 1)));
      } else {
        job.setFile(own.get(i), Path.of(own.get(i + 1)));
      }
    }
    return true;
  }

  /** Whether the options are only those that need no parser, with values that are plainly right. */
  private boolean isUsual() {
    for (int i = 0; i < own.size(); i += 2) {
      String name = own.get(i);
      if (!(RANKS.contains(name) || PROFILES.contains(name))
          || !own.get(i + 1).matches(RANKS.contains(name) ? "\\d{1,9}" : "[\\w./][\\w./ -]*")) {
        return false;
      }
    }
    return true;
  }

  List<String> jvmOptions() {
    return jvmOptions;
  }

  /** The program and its arguments. */
  List<String> program() {
    return List.copyOf(rest);
  }

  /** A line for each option that has no effect. */
  List<String> notes() {
    return notes;
  }
}
