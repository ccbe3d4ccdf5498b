package org.gamelan.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A suite that is no race between workers, and has a method and a table of its own. */
interface Study {
  static Stream<Study> all() {
    return Stream.of(new Programs(), new Growth());
  }

  /** Those that have something to run. Each needs Gamelan. */
  static List<Study> selected(Predicate<String> named, Pattern filter, List<Contender> contenders) {
    return all()
        .filter(study -> named.test(study.name()) && contenders.contains(Contender.GAMELAN))
        .filter(study -> !study.rows(filter).isEmpty())
        .toList();
  }

  String name();

  /** The names of the rows that contain a match. */
  List<String> rows(Pattern filter);

  /** Runs those rows, and returns their table. */
  String run(Installer installer, Pattern filter, List<Contender> contenders, double effort)
      throws IOException, InterruptedException;
}
