package org.gamelan.launcher.profile;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.profile.RecordLayout;

/** Everything that is known of a job that has ended. */
public final class Run {
  final String command;
  final List<String> hostOfRank;
  final SiteTable sites;
  final List<RankRecord> ranks = new ArrayList<>();
  private final RecordLayout layout;

  /** Why the job failed; empty if it did not. */
  String failure = "";

  /** A run whose ranks have no records yet. */
  public Run(String command, List<String> hostOfRank) {
    this.command = command;
    this.hostOfRank = hostOfRank;
    layout = new RecordLayout(hostOfRank.size());
    sites = new SiteTable(hostOfRank.size());
  }

  /** Takes a rank's record, which is empty if there is none. */
  public void add(int rank, byte[] file) {
    while (ranks.size() <= rank) {
      ranks.add(read(ranks.size(), ranks.size() == rank ? file : new byte[0]));
    }
    if (!ranks.get(rank).exists()) {
      ranks.set(rank, read(rank, file));
    }
  }

  private RankRecord read(int rank, byte[] file) {
    return new RankRecord(rank, file, layout, sites);
  }

  /** Says that no more records will come, and why the job failed, if it did. */
  public Run end(String cause) {
    failure = cause;
    if (ranks.size() < size()) {
      add(size() - 1, new byte[0]);
    }
    return this;
  }

  int size() {
    return hostOfRank.size();
  }

  /** The ranks that have a record. */
  List<RankRecord> recorded() {
    return ranks.stream().filter(RankRecord::exists).toList();
  }

  /** When the first rank had started MPI. */
  long began() {
    return recorded().stream().mapToLong(RankRecord::began).min().orElse(0);
  }

  long ended() {
    return recorded().stream().mapToLong(RankRecord::ended).max().orElse(0);
  }

  /** What shares of "the run" are shares of: the longest time that any rank recorded. */
  long nanos() {
    return Math.max(1, ranks.stream().mapToLong(r -> r.ownNanos() + r.callNanos()).max().orElse(0));
  }

  /** The sum over all ranks of a word of their records' heads. */
  long total(int place) {
    long total = 0;
    for (RankRecord rank : ranks) {
      total += rank.word(place);
    }
    return total;
  }

  long most(int place) {
    return ranks.stream().mapToLong(rank -> rank.word(place)).max().orElse(0);
  }

  /** The least time between ticks that all ranks have, and that gives the run at most so many. */
  long tickSpacing(int mostTicks) {
    long spacing = 1L << most(RecordLayout.TICK_SHIFT);
    for (long length = ended() - began(); length / spacing >= mostTicks; ) {
      spacing *= 2;
    }
    return spacing;
  }

  long firstTick(long spacing) {
    return Math.ceilDiv(began(), spacing) * spacing;
  }
}
