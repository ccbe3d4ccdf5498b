package org.gamelan.collective.algorithm;

import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Scan in which each round doubles the run of lower ranks that a rank has combined. Cost: ceil(log2
 * p) * (latency + n / bandwidth + n / combining speed). Suits short data, never splits it, and
 * keeps rank order.
 */
public final class DoublingScan {
  private DoublingScan() {}

  public static void plan(Schedule s) {
    boolean exclusive = s.call().kind() == Kind.EXCLUSIVE_SCAN;
    int rank = s.rank();
    Span inclusive = s.input();
    Span incoming = s.scratch(inclusive.bytes());
    Span sum = exclusive ? s.scratch(inclusive.bytes()) : s.output();
    for (int distance = 1; distance < s.size(); distance *= 2) {
      if (rank >= distance) {
        s.receive(rank - distance, incoming);
      }
      if (rank + distance < s.size()) {
        s.send(rank + distance, inclusive);
      }
      s.await();
      if (rank >= distance) {
        if (!exclusive || rank + 2 * distance < s.size()) {
          s.combine(incoming, inclusive, sum);
          inclusive = sum;
        }
        if (exclusive && distance == 1) {
          s.copy(incoming, s.output());
        } else if (exclusive) {
          s.combine(incoming, s.output(), s.output());
        }
      }
    }
    if (!exclusive && rank == 0) {
      s.keep(s.input(), s.output());
    }
  }
}
