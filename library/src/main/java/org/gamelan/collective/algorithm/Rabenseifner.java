package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Reduce or allreduce in two halves: recursive halving leaves each rank one reduced slice, and
 * recursive doubling collects the slices. Cost: 2 log2 p latencies + 2n / bandwidth + n / combining
 * speed. Suits long data, and keeps rank order. Needs an operation that can be split.
 */
public final class Rabenseifner {
  private static final int EVERYONE = -1;

  private Rabenseifner() {}

  public static void allreduce(Schedule s) {
    var cube = new Hypercube(s.size(), 0);
    plan(s, cube, s.output(), EVERYONE);
    cube.shareWithPair(s, s.output());
  }

  public static void reduce(Schedule s, int root) {
    var cube = new Hypercube(s.size(), root);
    plan(s, cube, s.rank() == root ? s.output() : s.scratch(s.input().bytes()), cube.corner(root));
  }

  private static void plan(Schedule s, Hypercube cube, Span sum, int rootCorner) {
    Span incoming = s.scratch(sum.bytes());
    Span partial = cube.joinPair(s, s.input(), incoming, sum);
    if (cube.isCorner(s.rank())) {
      halve(s, cube, 1, partial, incoming, sum, rootCorner);
    }
  }

  /** Splits the vector with one partner, reduces the kept half further, and joins the halves. */
  private static void halve(
      Schedule s, Hypercube cube, int bit, Span partial, Span room, Span sum, int rootCorner) {
    if (bit == cube.corners()) {
      s.keep(partial, sum);
      return;
    }
    int corner = cube.corner(s.rank());
    int partner = cube.rank(corner ^ bit);
    int own = (corner & bit) == 0 ? 0 : 1;
    Span kept = half(s, sum, own);
    Span incoming = room.range(0, kept.bytes());
    s.exchange(partner, half(s, partial, 1 - own), partner, incoming);
    Hypercube.combine(s, own == 0, half(s, partial, own), incoming, kept);
    halve(s, cube, 2 * bit, kept, room, kept, rootCorner);
    if (rootCorner == EVERYONE) {
      s.exchange(partner, kept, partner, half(s, sum, 1 - own));
    } else if ((corner ^ rootCorner) < bit) {
      s.receive(partner, half(s, sum, 1 - own));
      s.await();
    } else if ((corner ^ rootCorner) < 2 * bit) {
      s.send(partner, kept);
    }
  }

  private static Span half(Schedule s, Span vector, int which) {
    return vector.slices(which, which + 1, 2, s.call().reducer().unit());
  }
}
