package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Allreduce in which ranks swap and combine their whole vectors, twice as far apart each round.
 * Cost: log2 p * (latency + n / bandwidth + n / combining speed), and two more rounds unless p is a
 * power of two. Suits short data, never splits it, and keeps rank order.
 */
public final class RecursiveDoublingAllreduce {
  private RecursiveDoublingAllreduce() {}

  public static void plan(Schedule s) {
    var cube = new Hypercube(s.size(), 0);
    Span out = s.output();
    Span incoming = s.scratch(out.bytes());
    Span partial = cube.joinPair(s, s.input(), incoming, out);
    if (cube.isCorner(s.rank())) {
      int corner = cube.corner(s.rank());
      for (int bit = 1; bit < cube.corners(); bit *= 2) {
        int partner = cube.rank(corner ^ bit);
        s.exchange(partner, partial, partner, incoming);
        Hypercube.combine(s, (corner & bit) == 0, partial, incoming, out);
        partial = out;
      }
      s.keep(partial, out);
    }
    cube.shareWithPair(s, out);
  }
}
