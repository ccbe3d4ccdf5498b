package org.gamelan.collective.algorithm;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.collective.schedule.Schedule;

/**
 * A rank's place in a binomial tree. Places count from the root, and each subtree is a run of them.
 *
 * @param place how far this rank is after the root
 */
record BinomialTree(int size, int root, int place) {
  static BinomialTree of(Schedule s, int root) {
    return new BinomialTree(s.size(), root, s.after(s.rank(), -root));
  }

  boolean isRoot() {
    return place == 0;
  }

  int parent() {
    return rank(place - Integer.lowestOneBit(place));
  }

  /** The places of the children, nearest first. */
  List<Integer> children() {
    var children = new ArrayList<Integer>();
    for (int distance = 1; place + distance < end(place); distance *= 2) {
      children.add(place + distance);
    }
    return children;
  }

  /** The first place after the subtree at a place. */
  int end(int top) {
    return top == 0 ? size : Math.min(size, top + Integer.lowestOneBit(top));
  }

  int rank(int atPlace) {
    return (root + atPlace) % size;
  }
}
