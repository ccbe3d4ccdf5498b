package org.gamelan.benchmarks;

import java.util.Comparator;
import java.util.List;

/** How one contender did on the counted rows of a suite. It has at least one ratio. */
record Score(String suite, Contender contender, List<Ratio> ratios) {
  private static final double RATIO_CAP = 4;

  /** How many times faster than the yardstick. */
  record Ratio(Row row, double value) {}

  /** The geometric mean, with each ratio capped. */
  static double mean(List<Ratio> ratios) {
    double logs = ratios.stream().mapToDouble(r -> Math.log(Math.min(r.value, RATIO_CAP))).sum();
    return Math.exp(logs / ratios.size());
  }

  Ratio worst() {
    return ratios.stream().min(Comparator.comparingDouble(Ratio::value)).orElseThrow();
  }

  String label() {
    return contender == Contender.GAMELAN ? suite : suite + ", " + contender.label;
  }
}
