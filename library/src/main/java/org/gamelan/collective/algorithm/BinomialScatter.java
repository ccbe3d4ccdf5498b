package org.gamelan.collective.algorithm;

import java.util.function.IntToLongFunction;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Scatter down a binomial tree: each rank gets its subtree's blocks in one message. Cost: ceil(log2
 * p) latencies + p * n / bandwidth, for blocks of n bytes. Suits short blocks, which must be equal.
 */
public final class BinomialScatter {
  private BinomialScatter() {}

  public static void plan(Schedule s) {
    var tree = BinomialTree.of(s, s.call().root());
    long block = s.call().bytes();
    Span subtree = s.scratch((tree.end(tree.place()) - tree.place()) * block);
    if (tree.isRoot()) {
      long wrap = (s.size() - s.rank()) * block;
      Span all = s.input();
      s.copy(all.range(all.bytes() - wrap, all.bytes()), subtree.range(0, wrap));
      s.copy(all.range(0, all.bytes() - wrap), subtree.range(wrap, all.bytes()));
    }
    descend(s, tree, subtree, place -> place * block);
    s.keep(subtree.range(0, block), s.output());
  }

  /** Receives a subtree's blocks and passes the children's on, given where each place's starts. */
  static void descend(Schedule s, BinomialTree tree, Span subtree, IntToLongFunction offset) {
    if (!tree.isRoot()) {
      s.receive(tree.parent(), subtree);
      s.await();
    }
    long start = offset.applyAsLong(tree.place());
    for (int child : tree.children().reversed()) {
      long from = offset.applyAsLong(child) - start;
      s.send(tree.rank(child), subtree.range(from, offset.applyAsLong(tree.end(child)) - start));
    }
  }
}
