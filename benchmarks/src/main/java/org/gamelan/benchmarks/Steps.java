package org.gamelan.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** For each row that has a {@link Row.Bound}, its time over its base's, as Markdown. */
final class Steps {
  private Steps() {}

  /** Empty if no such row was timed together with its base. */
  static String render(List<Contender> contenders, List<Timings> results) {
    var lines = new StringBuilder();
    for (Timings timings : results) {
      Row.Bound bound = timings.row.bound();
      if (bound != null) {
        results.stream()
            .filter(base -> base.row.name().equals(bound.base().name()))
            .forEach(base -> lines.append(line(contenders, base, timings, bound.factor())));
      }
    }
    if (lines.isEmpty()) {
      return "";
    }
    var header = new ArrayList<>(List.of("Step from", "To", "Placement"));
    contenders.forEach(contender -> header.add(contender.label));
    header.add("Gamelan's limit");
    return Table.line(header) + "|---|---|---|" + "--:|".repeat(header.size() - 3) + "\n" + lines;
  }

  private static String line(List<Contender> contenders, Timings from, Timings to, double limit) {
    Placement placement = shared(from, to);
    var cells = new ArrayList<>(List.of(from.row.name(), to.row.name(), placement.label()));
    boolean over = false;
    for (Contender contender : contenders) {
      double step =
          to.median(contender, placement).orElseThrow()
              / from.median(contender, placement).orElseThrow();
      cells.add(Table.times(step));
      over |= !contender.isC && step > limit;
    }
    cells.add((over ? "**over** " : "within ") + Table.times(limit));
    return Table.line(cells);
  }

  /** The class of which both rows have the most samples, or ANY if neither class has enough. */
  private static Placement shared(Timings from, Timings to) {
    return Stream.of(Placement.NEAR, Placement.FAR)
        .filter(each -> Math.min(from.common(each), to.common(each)) >= Timings.LEAST_SAMPLES)
        .max(Comparator.comparingInt(each -> Math.min(from.common(each), to.common(each))))
        .orElse(Placement.ANY);
  }
}
