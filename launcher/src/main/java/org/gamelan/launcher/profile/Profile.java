package org.gamelan.launcher.profile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.gamelan.launcher.LaunchException;
import org.gamelan.profile.RecordLayout;

/** The files that a job is to leave: a report, a trace, both or neither. */
public record Profile(Optional<Path> report, Optional<Path> trace) {
  /** Refuses now what could not be written after the job. */
  public Profile {
    report.ifPresent(file -> check("--profile", file, ".html"));
    trace.ifPresent(file -> check("--trace", file, ".json"));
  }

  /** The ending keeps a program whose name slipped into the option's place from being replaced. */
  private static void check(String option, Path file, String ending) {
    Path folder = file.toAbsolutePath().getParent();
    String fault;
    if (!file.toString().toLowerCase(Locale.ROOT).endsWith(ending)) {
      fault = "Name the file to write, which must end in " + ending + ".";
    } else if (folder == null || !Files.isDirectory(folder)) {
      fault = "There is no folder " + folder + ". Make it first.";
    } else if (Files.isDirectory(file) || !Files.isWritable(Files.exists(file) ? file : folder)) {
      fault = "That cannot be written. Name another file.";
    } else {
      return;
    }
    throw LaunchException.usage(option + " is " + file + ". " + fault);
  }

  public boolean isWanted() {
    return report.isPresent() || trace.isPresent();
  }

  /** Refuses a job that is too large to record. */
  public void requireFewEnough(int ranks) {
    if (isWanted() && ranks > RecordLayout.MOST_RANKS) {
      throw LaunchException.usage(
          "%d ranks are too many for a profile, which has at most %d. Profile a smaller job."
              .formatted(ranks, RecordLayout.MOST_RANKS));
    }
  }

  /** Writes the files, and tells of each. */
  public void write(Run run, Consumer<String> printer) throws IOException {
    if (report.isPresent()) {
      var waits = new Waits(run);
      List<Finding> findings = Findings.of(run, waits);
      try (var out = Files.newOutputStream(report.get())) {
        new Page(run, waits, findings).write(out);
      }
      Finding first = findings.getFirst();
      String summary = first.kind() == Finding.Kind.FAILURE ? "" : " " + harmless(first.headline());
      printer.accept("wrote the profile to " + report.get() + "." + summary);
    }
    if (trace.isPresent()) {
      try (var out = Files.newBufferedWriter(trace.get())) {
        new TraceFile(run, out).write();
      }
      printer.accept("wrote the trace to " + trace.get() + ".");
    }
  }

  /** A terminal would obey control characters in the program's names. */
  private static String harmless(String text) {
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      letters[i] = Character.isISOControl(letters[i]) ? '?' : letters[i];
    }
    return new String(letters);
  }
}
