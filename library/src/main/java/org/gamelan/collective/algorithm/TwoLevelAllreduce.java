package org.gamelan.collective.algorithm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Allreduce through one leader for each host, with the bits that one host would get. Of the {@link
 * Hypercube}'s tree, each leader reduces the branches that lie wholly on its host; the leaders
 * allgather those, and each finishes the tree. Cost: log2 h latencies + b * n / bandwidth for b
 * branches, which is at most 2 log2(p / h) for each host in rank order. Suits short data.
 */
public final class TwoLevelAllreduce {
  /** A node of the tree: the ranks from the first up to the end, and its two halves. */
  private record Branch(int first, int end, List<Branch> halves) {
    static Branch of(Hypercube cube, int firstCorner, int endCorner) {
      int first = cube.firstRank(firstCorner);
      int end = cube.firstRank(endCorner);
      if (endCorner - firstCorner > 1) {
        int middle = (firstCorner + endCorner) / 2;
        return new Branch(
            first, end, List.of(of(cube, firstCorner, middle), of(cube, middle, endCorner)));
      }
      return end - first == 1
          ? leaf(first)
          : new Branch(first, end, List.of(leaf(first), leaf(first + 1)));
    }

    private static Branch leaf(int rank) {
      return new Branch(rank, rank + 1, List.of());
    }

    /** The largest branches that pass the test, in rank order. */
    void cut(Predicate<Branch> test, List<Branch> found) {
      if (test.test(this)) {
        found.add(this);
      } else {
        halves.forEach(half -> half.cut(test, found));
      }
    }

    /** Reduces from the branches that pass the test upward, into the place of the first. */
    Span reduce(Schedule s, Predicate<Branch> test, Function<Branch, Span> places) {
      if (test.test(this)) {
        return places.apply(this);
      }
      Span left = halves.getFirst().reduce(s, test, places);
      s.combine(left, halves.getLast().reduce(s, test, places), left);
      return left;
    }
  }

  private TwoLevelAllreduce() {}

  public static void plan(Schedule s) {
    var levels = new Levels(s);
    if (levels.leads()) {
      lead(s, levels);
    } else {
      s.send(levels.leader(), s.input());
    }
    levels.share(s.output());
  }

  private static void lead(Schedule s, Levels levels) {
    var cube = new Hypercube(s.size(), 0);
    Branch tree = Branch.of(cube, 0, cube.corners());
    Predicate<Branch> onOneHost = branch -> levels.hosts.holdsRun(branch.first, branch.end);
    var branches = new ArrayList<Branch>();
    tree.cut(onOneHost, branches);

    long bytes = s.input().bytes();
    var begins = new BitSet();
    branches.forEach(branch -> begins.set(branch.first));
    var layout = new HostRuns(s, levels, rank -> begins.get(rank) ? bytes : 0);

    Span gathered = levels.collect(s.input());
    Function<Branch, Span> contribution =
        leaf -> gathered.part(Arrays.binarySearch(levels.neighbours, leaf.first), bytes);
    for (Branch branch : branches) {
      if (levels.hosts.hostOf(branch.first) == levels.host) {
        Span sum = branch.reduce(s, each -> each.halves.isEmpty(), contribution);
        s.copy(sum, layout.placeOf(branch.first));
      }
    }
    layout.spread();
    s.copy(tree.reduce(s, onOneHost, branch -> layout.placeOf(branch.first)), s.output());
  }
}
