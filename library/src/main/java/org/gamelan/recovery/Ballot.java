package org.gamelan.recovery;

import java.nio.LongBuffer;
import java.util.BitSet;

/**
 * What one member says in an {@link Agreement}, or all of them together. Members count by their
 * place there.
 *
 * @param flags for the first group and for the second
 * @param dead whom anybody knows to be dead
 * @param acknowledged whose death everybody has acknowledged
 */
record Ballot(long flags, BitSet dead, BitSet acknowledged) {
  static int words(int members) {
    return 1 + 2 * Math.ceilDiv(members, Long.SIZE);
  }

  static Ballot read(long[] words) {
    int each = words.length / 2;
    return new Ballot(
        words[0],
        BitSet.valueOf(LongBuffer.wrap(words, 1, each)),
        BitSet.valueOf(LongBuffer.wrap(words, 1 + each, each)));
  }

  long[] write(int members) {
    var words = new long[words(members)];
    words[0] = flags;
    LongBuffer.wrap(words)
        .put(1, dead.toLongArray())
        .put(1 + words.length / 2, acknowledged.toLongArray());
    return words;
  }

  Ballot and(Ballot other) {
    var deadToEither = (BitSet) dead.clone();
    deadToEither.or(other.dead);
    var acknowledgedByBoth = (BitSet) acknowledged.clone();
    acknowledgedByBoth.and(other.acknowledged);
    return new Ballot(flags & other.flags, deadToEither, acknowledgedByBoth);
  }

  /** The first dead member whom somebody has not acknowledged, or -1. */
  int firstSurprise() {
    return dead.stream().filter(member -> !acknowledged.get(member)).findFirst().orElse(-1);
  }
}
