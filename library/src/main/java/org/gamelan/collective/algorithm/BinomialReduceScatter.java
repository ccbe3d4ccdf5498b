package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Reduce-scatter as a reduce to rank 0 and a scatter from there, both by binomial tree. Cost: 2
 * ceil(log2 p) latencies + log2 p * (n / bandwidth + n / combining speed). Suits short data, never
 * splits the operation, and keeps rank order.
 */
public final class BinomialReduceScatter {
  private BinomialReduceScatter() {}

  public static void plan(Schedule s) {
    Span subtree = subtree(s);
    BinomialReduce.plan(s, s.input(), subtree, 0);
    scatter(s, subtree);
  }

  /** Room for the blocks of this rank's subtree: at rank 0, the whole vector. */
  static Span subtree(Schedule s) {
    return s.scratch(offset(s, BinomialTree.of(s, 0).end(s.rank())) - offset(s, s.rank()));
  }

  /** Hands out what rank 0 has in its {@link #subtree}. */
  static void scatter(Schedule s, Span subtree) {
    s.await();
    BinomialScatter.descend(s, BinomialTree.of(s, 0), subtree, rank -> offset(s, rank));
    s.copy(subtree.range(0, s.output(0).bytes()), s.output(0));
  }

  private static long offset(Schedule s, int rank) {
    return rank == s.size() ? s.call().bytes() : s.call().send.offset(rank);
  }
}
