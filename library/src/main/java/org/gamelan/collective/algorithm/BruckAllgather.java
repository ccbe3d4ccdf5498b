package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Allgather in which each round doubles the run of blocks that a rank holds, starting with its own.
 * Cost: ceil(log2 p) latencies + n / bandwidth, for a result of n bytes. Suits short data. Takes
 * uneven blocks.
 */
public final class BruckAllgather {
  private BruckAllgather() {}

  public static void plan(Schedule s) {
    int size = s.size();
    var starts = new long[size + 1];
    for (int i = 0; i < size; i++) {
      starts[i + 1] = starts[i] + s.call().receive.bytes(s.after(s.rank(), i));
    }
    Span run = s.scratch(starts[size]);
    s.copy(s.contribution(), run.range(0, starts[1]));
    spread(s, run, starts);

    if (s.call().kind().isUneven()) {
      for (int i = 0; i < size; i++) {
        s.copy(run.range(starts[i], starts[i + 1]), s.output(s.after(s.rank(), i)));
      }
    } else {
      long wrap = starts[size - s.rank()];
      s.copy(run.range(0, wrap), s.output().range(run.bytes() - wrap, run.bytes()));
      s.copy(run.range(wrap, run.bytes()), s.output().range(0, run.bytes() - wrap));
    }
  }

  /** Fills a run that has this rank's block first, and then those of the ranks after it. */
  static void spread(Schedule s, Span run, long[] starts) {
    for (int held = 1; held < s.size(); held *= 2) {
      int more = Math.min(held, s.size() - held);
      s.exchange(
          s.after(s.rank(), -held),
          run.range(0, starts[more]),
          s.after(s.rank(), held),
          run.range(starts[held], starts[held + more]));
    }
  }
}
