package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Allreduce round a ring: each slice gathers its operands in one lap, and is handed out in a
 * second. Cost: 2 (p - 1) latencies + 2n / bandwidth + n / combining speed, whatever p is. Needs an
 * operation that commutes and can be split. It associates the operands differently from the other
 * algorithms.
 */
public final class RingAllreduce {
  private RingAllreduce() {}

  public static void plan(Schedule s) {
    Span room = s.scratch(slice(s, s.input(), 0).bytes());
    for (int round = 1; round < s.size(); round++) {
      int index = s.after(s.rank(), -round - 1);
      Span own = slice(s, s.input(), index);
      Span incoming = room.range(0, own.bytes());
      Span outgoing = slice(s, round == 1 ? s.input() : s.output(), s.after(s.rank(), -round));
      s.exchange(s.after(s.rank(), 1), outgoing, s.after(s.rank(), -1), incoming);
      s.combine(incoming, own, slice(s, s.output(), index));
    }
    if (s.size() == 1) {
      s.keep(s.input(), s.output());
    }
    RingAllgather.circulate(s, index -> slice(s, s.output(), index));
  }

  private static Span slice(Schedule s, Span vector, int index) {
    return vector.slices(index, index + 1, s.size(), s.call().reducer().unit());
  }
}
