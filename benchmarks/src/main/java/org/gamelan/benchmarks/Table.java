package org.gamelan.benchmarks;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.gamelan.benchmarks.Score.Ratio;

/** The results of a suite, as Markdown. */
final class Table {
  private static final int DIGITS = 3;
  private static final String NOTHING = "-";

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
    long counted = results.stream().filter(timings -> timings.row.counted()).count();
    scores(results, choice).forEach(score -> text.append(verdict(score, counted)));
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

  /** Of each rated contender that has a counted row with enough samples. */
  List<Score> scores(List<Timings> results, Function<Timings, Placement> choice) {
    var scores = new ArrayList<Score>();
    for (Contender contender : rated) {
      var ratios = new ArrayList<Ratio>();
      for (Timings timings : results) {
        Placement placement = choice.apply(timings);
        if (timings.row.counted() && hasEnough(timings, placement)) {
          ratios.add(new Ratio(timings.row, timings.ratio(contender, placement).orElseThrow()));
        }
      }
      if (!ratios.isEmpty()) {
        scores.add(new Score(suite.name(), contender, ratios));
      }
    }
    return scores;
  }

  private static String verdict(Score score, long counted) {
    return "\n%s: geometric mean %s over %d of %d rows; worst %s (%s).\n"
        .formatted(
            score.contender().label,
            times(Score.mean(score.ratios())),
            score.ratios().size(),
            counted,
            times(score.worst().value()),
            score.worst().row().name());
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
