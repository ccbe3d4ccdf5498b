package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * Gather, scatter, allgather and alltoall in which a host's blocks cross the network as one message
 * between leaders. Cost: h messages in place of p (alltoall: h * h in place of p * p), and two more
 * copies of each block. Suits short blocks. Only allgather takes uneven ones.
 */
public final class TwoLevelBlocks {
  private TwoLevelBlocks() {}

  public static void gather(Schedule s) {
    var levels = new Levels(s);
    long block = s.call().bytes();
    if (!levels.leads()) {
      s.send(levels.leader(), s.input());
    } else if (!s.call().isRoot()) {
      Span bundle = levels.collect(s.input());
      s.send(s.call().root(), bundle);
    } else {
      var bundles = new Span[levels.leaders.length];
      for (int host = 0; host < bundles.length; host++) {
        if (host != levels.host) {
          bundles[host] = s.scratch(levels.hosts.ranksOn(host).length * block);
          s.receive(levels.leaders[host], bundles[host]);
        }
      }
      bundles[levels.host] = levels.collect(s.contribution());
      for (int host = 0; host < bundles.length; host++) {
        int[] ranks = levels.hosts.ranksOn(host);
        for (int i = 0; i < ranks.length; i++) {
          s.copy(bundles[host].part(i, block), s.output(ranks[i]));
        }
      }
    }
  }

  public static void scatter(Schedule s) {
    var levels = new Levels(s);
    long block = s.call().bytes();
    if (!levels.leads()) {
      s.receive(levels.leader(), s.output());
    } else if (!s.call().isRoot()) {
      Span bundle = s.scratch(levels.neighbours.length * block);
      s.receive(s.call().root(), bundle);
      s.await();
      handOut(s, levels, bundle, block);
    } else {
      for (int host = 0; host < levels.leaders.length; host++) {
        int[] ranks = levels.hosts.ranksOn(host);
        Span bundle = s.scratch(ranks.length * block);
        for (int i = 0; i < ranks.length; i++) {
          s.copy(s.input(ranks[i]), bundle.part(i, block));
        }
        if (host == levels.host) {
          handOut(s, levels, bundle, block);
        } else {
          s.send(levels.leaders[host], bundle);
        }
      }
    }
  }

  public static void allgather(Schedule s) {
    var levels = new Levels(s);
    var blocks = new HostRuns(s, levels, rank -> s.output(rank).bytes());
    if (levels.leads()) {
      levels.collect(s.contribution(), i -> blocks.placeOf(levels.neighbours[i]));
      blocks.spread();
    } else {
      s.send(levels.leader(), s.contribution());
    }
    levels.share(blocks.all);
    for (int rank = 0; rank < s.size(); rank++) {
      s.copy(blocks.placeOf(rank), s.output(rank));
    }
  }

  public static void alltoall(Schedule s) {
    var levels = new Levels(s);
    if (!levels.leads()) {
      s.exchange(levels.leader(), s.input(), levels.leader(), s.output());
      return;
    }
    long block = s.call().bytes();
    int here = levels.neighbours.length;
    Span rows = levels.collect(s.input());
    var arrived = new Span[levels.leaders.length];
    for (int step = 0; step < arrived.length; step++) {
      int host = (levels.host + step) % arrived.length;
      int[] there = levels.hosts.ranksOn(host);
      Span bundle = s.scratch(here * block * there.length);
      for (int from = 0; from < here; from++) {
        for (int to = 0; to < there.length; to++) {
          s.copy(
              rows.part(from * s.size() + there[to], block),
              bundle.part(from * there.length + to, block));
        }
      }
      arrived[host] = step == 0 ? bundle : s.scratch(bundle.bytes());
      if (step > 0) {
        s.receive(levels.leaders[host], arrived[host]);
        s.send(levels.leaders[host], bundle);
      }
    }
    s.await();
    for (int host = 0; host < arrived.length; host++) {
      int[] there = levels.hosts.ranksOn(host);
      for (int from = 0; from < there.length; from++) {
        for (int to = 0; to < here; to++) {
          s.copy(
              arrived[host].part(from * here + to, block),
              rows.part(to * s.size() + there[from], block));
        }
      }
    }
    handOut(s, levels, rows, s.size() * block);
  }

  /** Gives each rank of the host its piece. A scatter in place leaves the root's where it is. */
  private static void handOut(Schedule s, Levels levels, Span bundle, long piece) {
    for (int i = 0; i < levels.neighbours.length; i++) {
      if (levels.neighbours[i] != s.rank()) {
        s.send(levels.neighbours[i], bundle.part(i, piece));
      } else if (!s.call().isInPlace() || !s.call().kind().hasRoot()) {
        s.copy(bundle.part(i, piece), s.output());
      }
    }
  }
}
