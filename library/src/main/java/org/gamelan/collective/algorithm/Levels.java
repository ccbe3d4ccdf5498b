package org.gamelan.collective.algorithm;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import org.gamelan.collective.call.Hosts;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/** A rank's place among hosts. A host's leader is its lowest rank, or the root if that is there. */
final class Levels {
  final Hosts hosts;
  final int host;
  final int[] neighbours;
  final int[] leaders;

  private final Schedule s;

  Levels(Schedule s) {
    this.s = s;
    hosts = Objects.requireNonNull(s.call().hosts());
    host = hosts.hostOf(s.rank());
    neighbours = hosts.ranksOn(host);
    leaders = new int[hosts.count()];
    Arrays.setAll(leaders, each -> hosts.ranksOn(each)[0]);
    if (s.call().kind().hasRoot()) {
      leaders[rootHost()] = s.call().root();
    }
  }

  int rootHost() {
    return s.call().kind().hasRoot() ? hosts.hostOf(s.call().root()) : 0;
  }

  int leader() {
    return leaders[host];
  }

  boolean leads() {
    return s.rank() == leader();
  }

  /** The leader's rank in {@link #withinHost}. */
  int localLeader() {
    return Arrays.binarySearch(neighbours, leader());
  }

  Schedule withinHost(Span in, Span out) {
    return s.among(neighbours, in, out);
  }

  /** Only for a leader. */
  Schedule betweenHosts(Span in, Span out) {
    return s.among(leaders, in, out);
  }

  /** For a leader: brings a piece like its own from each rank of the host, and waits. */
  Span collect(Span own) {
    Span bundle = s.scratch(neighbours.length * own.bytes());
    collect(own, i -> bundle.part(i, own.bytes()));
    return bundle;
  }

  /** Like {@link #collect(Span)}, to a place for the nth rank of the host. */
  void collect(Span own, IntFunction<Span> places) {
    for (int i = 0; i < neighbours.length; i++) {
      if (neighbours[i] == s.rank()) {
        s.copy(own, places.apply(i));
      } else {
        s.receive(neighbours[i], places.apply(i));
      }
    }
    s.await();
  }

  /** Waits for all that has been started, and gives the leader's data to its host. */
  void share(Span data) {
    s.await();
    BinomialBroadcast.plan(withinHost(data, data), data, localLeader());
  }
}
