package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Barrier, broadcast and reduce in which only one leader of each host uses the network. Cost: that
 * of the flat algorithm among h leaders, plus one or two trees in shared memory. Reduce needs an
 * operation that commutes, or hosts in rank order.
 */
public final class TwoLevelTrees {
  /** From here on, data is worth splitting among the ranks of a level. */
  private static final long LONG_DATA = 128 * 1024;

  private TwoLevelTrees() {}

  public static void barrier(Schedule s) {
    var levels = new Levels(s);
    Schedule host = levels.withinHost(Span.NOTHING, Span.NOTHING);
    var tree = BinomialTree.of(host, 0);
    tree.children().forEach(child -> host.receive(child, Span.NOTHING));
    host.await();
    if (levels.leads()) {
      DisseminationBarrier.plan(levels.betweenHosts(Span.NOTHING, Span.NOTHING));
    } else {
      host.send(tree.parent(), Span.NOTHING);
    }
    levels.share(Span.NOTHING);
  }

  public static void broadcast(Schedule s) {
    var levels = new Levels(s);
    Span data = s.output();
    if (levels.leads()) {
      Schedule leaders = levels.betweenHosts(data, data);
      if (leaders.size() > 2 && data.bytes() >= LONG_DATA / 4 * leaders.size()) {
        ScatterRingBroadcast.plan(leaders, data, levels.rootHost());
      } else {
        BinomialBroadcast.plan(leaders, data, levels.rootHost());
      }
    }
    BinomialBroadcast.plan(levels.withinHost(data, data), data, levels.localLeader());
  }

  public static void reduce(Schedule s) {
    var levels = new Levels(s);
    Span sum = reduceWithinHost(s, levels);
    if (levels.leads()) {
      reduce(levels.betweenHosts(sum, s.output()), levels.rootHost());
    }
  }

  private static void reduce(Schedule level, int root) {
    if (level.size() > 2
        && level.input().bytes() >= LONG_DATA
        && level.call().reducer().splittable()) {
      Rabenseifner.reduce(level, root);
    } else {
      BinomialReduce.plan(level, level.input(), level.output(), root);
    }
  }

  /** Returns where the leader has its host's reduction. */
  private static Span reduceWithinHost(Schedule s, Levels levels) {
    if (levels.neighbours.length == 1) {
      return s.input();
    }
    Span sum = levels.leads() ? s.scratch(s.input().bytes()) : Span.NOTHING;
    reduce(levels.withinHost(s.input(), sum), levels.localLeader());
    s.await();
    return sum;
  }
}
