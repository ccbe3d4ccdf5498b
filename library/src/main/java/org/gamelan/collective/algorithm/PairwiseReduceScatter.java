package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Reduce-scatter in which every rank sends each block straight to its owner. Cost: (p - 1)
 * latencies + n / bandwidth + n / combining speed. Suits long data. Needs an operation that
 * commutes and can be split.
 */
public final class PairwiseReduceScatter {
  private PairwiseReduceScatter() {}

  public static void plan(Schedule s) {
    Span out = s.output(0);
    Span partial = s.input(s.rank());
    Span incoming = s.scratch(out.bytes());
    for (int distance = 1; distance < s.size(); distance++) {
      int destination = s.after(s.rank(), distance);
      s.exchange(destination, s.input(destination), s.after(s.rank(), -distance), incoming);
      s.combine(incoming, partial, out);
      partial = out;
    }
    s.keep(partial, out);
  }
}
