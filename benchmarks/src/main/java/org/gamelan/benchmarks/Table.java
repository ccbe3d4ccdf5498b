package org.gamelan.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;

/** The results of a suite, as Markdown. */
final class Table {
  private static final double RATIO_CAP = 4;
  private static final int DIGITS = 3;
  private static final String NOTHING = "-";

  private record Ratio(Row row, double value) {}

  private final Suite suite;
  private final List<Contender> contenders;
  private final List<Contender> rated;
  private final String yardstick;

  Table(Suite suite, List<Contender> contenders) {
    this.suite = suite;
    this.contenders = contenders;
    List<Contender> yardsticks = Contender.yardsticks(contenders);
    this.yardstick =
        yardsticks.stream().map(first -> first.isC ? "Best C" : first.label).findFirst().orElse("");
    this.rated =
        contenders.stream()
            .filter(each -> !yardsticks.isEmpty() && !yardsticks.contains(each))
            .toList();
  }

  /** Shows each row in the class of samples that {@code choice} picks for it. */
  String render(List<Timings> results, Function<Timings, Placement> choice) {
    var header = new ArrayList<>(List.of("Row", "Placement", "Samples"));
    contenders.forEach(contender -> header.add(contender.label));
    rated.forEach(contender -> header.add(yardstick + " / " + contender.label));
    var text = new StringBuilder();
    String unit = suite.isStartUp() ? "milliseconds" : "microseconds";
    text.append("### " + suite.name() + " (" + suite.ranks() + " ranks, " + unit + ")\n\n");
    text.append(line(header)).append("|---|---|" + "--:|".repeat(header.size() - 2) + "\n");
    results.forEach(timings -> text.append(line(cells(timings, choice.apply(timings)))));
    rated.forEach(contender -> text.append(summary(contender, results, choice)));
    return text.toString();
  }

  private List<String> cells(Timings timings, Placement placement) {
    boolean shown = hasEnough(timings, placement);
    var cells = new ArrayList<String>();
    cells.add(timings.row.counted() ? timings.row.name() : "(" + timings.row.name() + ")");
    cells.add(placement.label());
    cells.add(Integer.toString(timings.common(placement)));
    for (Contender contender : contenders) {
      OptionalDouble nanos = timings.median(contender, placement);
      String rough = timings.isDropped(contender) ? "~" : "";
      cells.add(shown ? rough + time(nanos.orElseThrow()) : NOTHING);
    }
    for (Contender contender : rated) {
      cells.add(shown ? times(timings.ratio(contender, placement).orElseThrow()) : NOTHING);
    }
    return cells;
  }

  private static String summary(
      Contender contender, List<Timings> results, Function<Timings, Placement> choice) {
    List<Timings> counted = results.stream().filter(timings -> timings.row.counted()).toList();
    var ratios = new ArrayList<Ratio>();
    for (Timings timings : counted) {
      Placement placement = choice.apply(timings);
      if (hasEnough(timings, placement)) {
        ratios.add(new Ratio(timings.row, timings.ratio(contender, placement).orElseThrow()));
      }
    }
    if (ratios.isEmpty()) {
      return "";
    }
    double logs = ratios.stream().mapToDouble(r -> Math.log(Math.min(r.value, RATIO_CAP))).sum();
    Ratio worst = ratios.stream().min(Comparator.comparingDouble(Ratio::value)).orElseThrow();
    return "\n%s: geometric mean %s over %d of %d rows; worst %s (%s).\n"
        .formatted(
            contender.label,
            times(Math.exp(logs / ratios.size())),
            ratios.size(),
            counted.size(),
            times(worst.value),
            worst.row.name());
  }

  private static boolean hasEnough(Timings timings, Placement placement) {
    return timings.common(placement) >= Timings.LEAST_SAMPLES;
  }

  private String time(double nanos) {
    return rounded(nanos / (suite.isStartUp() ? 1e6 : 1e3));
  }

  static String rounded(double value) {
    BigDecimal rounded = new BigDecimal(value).round(new MathContext(DIGITS));
    return rounded.setScale(rounded.scale() + DIGITS - rounded.precision()).toPlainString();
  }

  static String times(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
