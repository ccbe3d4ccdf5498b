package org.gamelan.collective.algorithm;

import org.gamelan.collective.schedule.Schedule;
import org.gamelan.collective.schedule.Span;

/**
 * A power of two of the ranks, in rank order. The first ranks pair up, and one of each pair stands
 * for both. Reductions that combine neighbouring corners first all associate their operands alike,
 * and so give the same bits.
 *
 * @param favoured a rank that must be a corner
 */
public record Hypercube(int size, int favoured) {
  public int corners() {
    return Integer.highestOneBit(size);
  }

  /** The lowest of the one or two ranks at a corner. */
  public int firstRank(int corner) {
    return corner + Math.min(corner, size - corners());
  }

  int corner(int rank) {
    int pairs = size - corners();
    return rank < 2 * pairs ? rank / 2 : rank - pairs;
  }

  int rank(int corner) {
    return corner == corner(favoured) ? favoured : firstRank(corner);
  }

  boolean isCorner(int rank) {
    return rank(corner(rank)) == rank;
  }

  boolean isPaired(int rank) {
    return rank < 2 * (size - corners());
  }

  /**
   * Combines a pair's data at its corner, with {@code incoming} as room for the other's.
   *
   * @return where this rank's data now is: {@code in} or {@code sum}
   */
  Span joinPair(Schedule s, Span in, Span incoming, Span sum) {
    int rank = s.rank();
    if (!isPaired(rank)) {
      return in;
    } else if (!isCorner(rank)) {
      s.send(rank ^ 1, in);
      s.await();
      return in;
    }
    s.receive(rank ^ 1, incoming);
    s.await();
    combine(s, rank % 2 == 0, in, incoming, sum);
    return sum;
  }

  /** Gives the result to the rank that sat out. */
  void shareWithPair(Schedule s, Span result) {
    if (!isCorner(s.rank())) {
      s.receive(s.rank() ^ 1, result);
    } else if (isPaired(s.rank())) {
      s.send(s.rank() ^ 1, result);
    }
  }

  static void combine(Schedule s, boolean ownIsLower, Span own, Span theirs, Span sum) {
    s.combine(ownIsLower ? own : theirs, ownIsLower ? theirs : own, sum);
  }
}
