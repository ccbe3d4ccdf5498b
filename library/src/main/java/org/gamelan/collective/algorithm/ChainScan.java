package org.gamelan.collective.algorithm;

import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Scan along a pipeline: segment by segment, each rank extends the prefix from the rank before it.
 * Cost: (p + n / segment) * (latency + segment / bandwidth + segment / combining speed). Suits long
 * data, and keeps rank order. Needs an operation that can be split.
 */
public final class ChainScan {
  private static final int SEGMENT = 64 * 1024;

  private ChainScan() {}

  public static void plan(Schedule s) {
    boolean exclusive = s.call().kind() == Kind.EXCLUSIVE_SCAN;
    boolean last = s.rank() == s.size() - 1;
    Span in = s.input();
    int unit = s.call().reducer().unit();
    long segment = Math.max(unit, SEGMENT / unit * unit);
    Span room = s.scratch(2 * Math.min(segment, in.bytes()));
    for (long from = 0; from == 0 || from < in.bytes(); from += segment) {
      long to = Math.min(in.bytes(), from + segment);
      Span prefix = in.range(from, to);
      if (s.rank() > 0) {
        Span incoming = room.range(0, to - from);
        Span out = s.output().range(from, to);
        s.receive(s.rank() - 1, incoming);
        s.await();
        prefix = exclusive ? room.range(room.bytes() - (to - from), room.bytes()) : out;
        if (!exclusive || !last) {
          s.combine(incoming, in.range(from, to), prefix);
        }
        if (exclusive) {
          s.copy(incoming, out);
        }
      } else {
        s.await();
      }
      if (!last) {
        s.send(s.rank() + 1, prefix);
      }
      if (s.rank() == 0 && !exclusive) {
        s.keep(prefix, s.output().range(from, to));
      }
    }
  }
}
