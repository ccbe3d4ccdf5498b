package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Reduce up a binomial tree. An operation that does not commute goes to rank 0, which keeps rank
 * order, and then to the root. Cost: ceil(log2 p) * (latency + n / bandwidth + n / combining
 * speed). Suits short data, and never splits it.
 */
public final class BinomialReduce {
  private BinomialReduce() {}

  /** Only the root's {@code out} is used. */
  public static void plan(Schedule s, Span in, Span out, int root) {
    int top = s.call().reducer().commutative() ? root : 0;
    var tree = BinomialTree.of(s, top);
    Span partial = in;
    if (!tree.children().isEmpty()) {
      Span incoming = s.scratch(in.bytes());
      Span sum = tree.isRoot() && top == root ? out : s.scratch(in.bytes());
      for (int child : tree.children()) {
        s.receive(tree.rank(child), incoming);
        s.await();
        s.combine(partial, incoming, sum);
        partial = sum;
      }
    }
    if (!tree.isRoot()) {
      s.send(tree.parent(), partial);
    } else if (top == root) {
      s.copy(partial, out);
    } else {
      s.send(root, partial);
    }
    if (top != root && s.rank() == root) {
      s.await();
      s.receive(top, out);
    }
  }
}
