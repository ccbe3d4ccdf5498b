package org.gamelan.collective.algorithm;

import java.util.function.IntFunction;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Allgather round a ring: each round passes on the block that came last. Cost: (p - 1) latencies +
 * n / bandwidth, for a result of n bytes, and no scratch. Suits long data. Takes uneven blocks.
 */
public final class RingAllgather {
  private RingAllgather() {}

  public static void plan(Schedule s) {
    s.keep(s.input(), s.output(s.rank()));
    circulate(s, s::output);
  }

  /** Gives every rank every block, where each starts with the one that has its number. */
  static void circulate(Schedule s, IntFunction<Span> blocks) {
    for (int round = 0; round < s.size() - 1; round++) {
      s.exchange(
          s.after(s.rank(), 1),
          blocks.apply(s.after(s.rank(), -round)),
          s.after(s.rank(), -1),
          blocks.apply(s.after(s.rank(), -round - 1)));
    }
  }
}
