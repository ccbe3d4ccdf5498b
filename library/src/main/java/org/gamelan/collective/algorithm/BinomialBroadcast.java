package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Broadcast down a binomial tree: each round doubles the ranks that hold the data. Cost: ceil(log2
 * p) * (latency + n / bandwidth). Suits short data.
 */
public final class BinomialBroadcast {
  private BinomialBroadcast() {}

  public static void plan(Schedule s, Span data, int root) {
    var tree = BinomialTree.of(s, root);
    if (!tree.isRoot()) {
      s.receive(tree.parent(), data);
      s.await();
    }
    for (int child : tree.children().reversed()) {
      s.send(tree.rank(child), data);
    }
  }
}
