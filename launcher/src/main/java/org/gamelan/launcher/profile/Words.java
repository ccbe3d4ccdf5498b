package org.gamelan.launcher.profile;

import java.util.BitSet;
import org.gamelan.diagnosis.Table;

/** Numbers and ranks as a sentence has them. */
final class Words {
  private Words() {}

  /** As in "ranks 0-2". */
  static String ranks(BitSet ranks) {
    return Table.name(ranks);
  }

  /** As in "Ranks 0-2 spend", from the verb's two forms. */
  static String subject(BitSet ranks, String one, String several) {
    return "R" + ranks(ranks).substring(1) + " " + (ranks.cardinality() == 1 ? one : several);
  }

  static String percent(double share) {
    return Math.round(100 * Math.min(share, 1)) + "%";
  }

  static String time(double nanos) {
    return scaled(nanos, 1000, "ns", "microseconds", "ms", "s");
  }

  static String bytes(double bytes) {
    return scaled(bytes, 1024, "B", "KiB", "MiB", "GiB", "TiB");
  }

  static String count(long count) {
    return count < 1000
        ? Long.toString(count)
        : count(count / 1000) + "," + Long.toString(1000 + count % 1000).substring(1);
  }

  private static String scaled(double number, int step, String... units) {
    double value = number;
    int unit = 0;
    for (; value >= step && unit < units.length - 1; unit++) {
      value /= step;
    }
    long tenths = Math.round(value * 10);
    boolean isWhole = tenths >= 100 || tenths % 10 == 0;
    return (isWhole ? count(Math.round(value)) : tenths / 10 + "." + tenths % 10)
        + " "
        + units[unit];
  }
}
