package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Gather up a binomial tree: each rank forwards its subtree's blocks in one message. Cost:
 * ceil(log2 p) latencies + p * n / bandwidth, for blocks of n bytes. Suits short blocks, which must
 * be equal.
 */
public final class BinomialGather {
  private BinomialGather() {}

  public static void plan(Schedule s) {
    var tree = BinomialTree.of(s, s.call().root());
    long block = s.call().bytes();
    int place = tree.place();
    Span subtree = s.scratch((tree.end(place) - place) * block);
    for (int child : tree.children()) {
      s.receive(
          tree.rank(child),
          subtree.range((child - place) * block, (tree.end(child) - place) * block));
    }
    s.copy(s.contribution(), subtree.range(0, block));
    s.await();
    if (tree.isRoot()) {
      long wrap = (s.size() - s.rank()) * block;
      Span all = s.output();
      s.copy(subtree.range(0, wrap), all.range(all.bytes() - wrap, all.bytes()));
      s.copy(subtree.range(wrap, all.bytes()), all.range(0, all.bytes() - wrap));
    } else {
      s.send(tree.parent(), subtree);
    }
  }
}
