package org.gamelan.benchmarks;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.gamelan.benchmarks.Score.Ratio;

/** The standing against the C libraries over several suites, as Markdown. */
final class Summary {
  /** A row under this ratio is lost. */
  private static final double PAR = 0.95;

  private final List<Score> scores = new ArrayList<>();

  void add(List<Score> more) {
    scores.addAll(more);
  }

  boolean spansSuites() {
    return scores.stream().map(Score::suite).distinct().count() > 1;
  }

  String render() {
    var text = new StringBuilder("### summary (against the best C library)\n\n");
    text.append("| Suite | Rows | Geometric mean | Worst |\n|---|--:|--:|--:|\n");
    for (Score score : scores) {
      text.append(
          Table.line(
              List.of(
                  score.label(),
                  Integer.toString(score.ratios().size()),
                  Table.times(Score.mean(score.ratios())),
                  Table.times(score.worst().value()))));
    }
    List<Ratio> all = scores.stream().flatMap(score -> score.ratios().stream()).toList();
    List<String> lost = lost();
    text.append(
        "\nOverall: geometric mean %s over %d rows, of which %d under %s.\n"
            .formatted(Table.times(Score.mean(all)), all.size(), lost.size(), Table.times(PAR)));
    if (!lost.isEmpty()) {
      text.append("\n| Suite | Row | Ratio |\n|---|---|--:|\n").append(String.join("", lost));
    }
    return text.toString();
  }

  /** The lines of the lost rows, worst first. */
  private List<String> lost() {
    return scores.stream()
        .flatMap(score -> score.ratios().stream().map(ratio -> Map.entry(score.label(), ratio)))
        .filter(entry -> entry.getValue().value() < PAR)
        .sorted(Map.Entry.comparingByValue(Comparator.comparingDouble(Ratio::value)))
        .map(entry -> line(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static String line(String suite, Ratio ratio) {
    return Table.line(List.of(suite, ratio.row().name(), Table.times(ratio.value())));
  }
}
