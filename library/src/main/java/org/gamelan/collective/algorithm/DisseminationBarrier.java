package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * A barrier in which each round tells a rank twice as far ahead that all those behind have arrived.
 * Cost: ceil(log2 p) latencies.
 */
public final class DisseminationBarrier {
  private DisseminationBarrier() {}

  public static void plan(Schedule s) {
    for (int distance = 1; distance < s.size(); distance *= 2) {
      s.exchange(
          s.after(s.rank(), distance), Span.NOTHING, s.after(s.rank(), -distance), Span.NOTHING);
    }
  }
}
