package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Broadcast in two halves: slices go down a binomial tree, and then round a ring that leaves out
 * the root. Cost: (log2 p + p) latencies + 2n / bandwidth. Suits long data on many ranks.
 */
public final class ScatterRingBroadcast {
  private ScatterRingBroadcast() {}

  public static void plan(Schedule s, Span data, int root) {
    var tree = BinomialTree.of(s, root);
    int size = s.size();
    int place = tree.place();
    if (!tree.isRoot()) {
      s.receive(tree.parent(), data.slices(place, tree.end(place), size, 1));
      s.await();
    }
    for (int child : tree.children().reversed()) {
      s.send(tree.rank(child), data.slices(child, tree.end(child), size, 1));
    }
    s.await();
    for (int round = 0; round < size - 1; round++) {
      int outgoing = s.after(place, -round);
      int incoming = s.after(outgoing, -1);
      if (!tree.isRoot()) {
        s.receive(tree.rank(place - 1), data.slices(incoming, incoming + 1, size, 1));
      }
      if (place + 1 < size) {
        s.send(tree.rank(place + 1), data.slices(outgoing, outgoing + 1, size, 1));
      }
      s.await();
    }
  }
}
