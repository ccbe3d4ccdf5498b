package org.gamelan.benchmarks;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;

/** The samples of one row, and the statistics over them. */
final class Timings {
  /** Fewer samples than this make no median. */
  static final int LEAST_SAMPLES = 3;

  /** A C library this many times slower than another cannot be the best, whatever the placement. */
  private static final double HOPELESS = 10;

  final Row row;
  private final Map<Contender, List<Sample>> samples = new EnumMap<>(Contender.class);
  private final Set<Contender> dropped = EnumSet.noneOf(Contender.class);

  Timings(Row row) {
    this.row = row;
  }

  void add(Contender contender, Sample sample) {
    samples.computeIfAbsent(contender, _ -> new ArrayList<>()).add(sample);
  }

  /** Gives up on the C libraries whose best sample is far behind another's usual one. */
  void dropHopeless() {
    double best = yardstick(Placement.ANY).orElse(Double.POSITIVE_INFINITY);
    for (Contender contender : samples.keySet()) {
      double[] times = times(contender, Placement.ANY);
      if (contender.isC && times.length > 1 && times[0] > HOPELESS * best) {
        dropped.add(contender);
      }
    }
  }

  boolean isDropped(Contender contender) {
    return dropped.contains(contender);
  }

  /** How many samples of that class every contender has that is still in the race. */
  int common(Placement placement) {
    return samples.keySet().stream()
        .filter(contender -> !isDropped(contender))
        .mapToInt(contender -> times(contender, placement).length)
        .min()
        .orElse(0);
  }

  /** The class with the most samples in common, or ANY if neither has enough. */
  Placement commonest() {
    var best = common(Placement.NEAR) > common(Placement.FAR) ? Placement.NEAR : Placement.FAR;
    return common(best) >= LEAST_SAMPLES ? best : Placement.ANY;
  }

  /** The median in nanoseconds. For a dropped contender it is over its few samples of any class. */
  OptionalDouble median(Contender contender, Placement placement) {
    double[] times = times(contender, isDropped(contender) ? Placement.ANY : placement);
    return times.length == 0 ? OptionalDouble.empty() : OptionalDouble.of(median(times));
  }

  static double median(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  /** How many times faster than the best of the yardsticks a contender is. */
  OptionalDouble ratio(Contender contender, Placement placement) {
    OptionalDouble own = median(contender, placement);
    OptionalDouble best = yardstick(placement);
    return own.isPresent() && best.isPresent()
        ? OptionalDouble.of(best.getAsDouble() / own.getAsDouble())
        : OptionalDouble.empty();
  }

  private OptionalDouble yardstick(Placement placement) {
    return Contender.yardsticks(samples.keySet()).stream()
        .filter(contender -> !isDropped(contender))
        .flatMapToDouble(contender -> median(contender, placement).stream())
        .min();
  }

  private double[] times(Contender contender, Placement placement) {
    return samples.getOrDefault(contender, List.of()).stream()
        .filter(placement::includes)
        .mapToDouble(Sample::nanos)
        .sorted()
        .toArray();
  }
}
