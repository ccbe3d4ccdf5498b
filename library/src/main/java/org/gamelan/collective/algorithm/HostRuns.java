package org.gamelan.collective.algorithm;

import java.util.function.IntToLongFunction;
import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/** Scratch with a place for each rank, host by host from this one on, for leaders to allgather. */
final class HostRuns {
  final Span all;

  private final Levels levels;
  private final IntToLongFunction bytesOf;
  private final long[] hostStarts;
  private final long[] starts;

  HostRuns(Schedule s, Levels levels, IntToLongFunction bytesOf) {
    this.levels = levels;
    this.bytesOf = bytesOf;
    int hosts = levels.leaders.length;
    hostStarts = new long[hosts + 1];
    starts = new long[s.size()];
    for (int i = 0; i < hosts; i++) {
      hostStarts[i + 1] = hostStarts[i];
      for (int rank : levels.hosts.ranksOn((levels.host + i) % hosts)) {
        starts[rank] = hostStarts[i + 1];
        hostStarts[i + 1] += bytesOf.applyAsLong(rank);
      }
    }
    all = s.scratch(hostStarts[hosts]);
  }

  Span placeOf(int rank) {
    return all.range(starts[rank], starts[rank] + bytesOf.applyAsLong(rank));
  }

  /** For a leader that has filled its own host's places: fills the others. */
  void spread() {
    BruckAllgather.spread(levels.betweenHosts(all, all), all, hostStarts);
  }
}
