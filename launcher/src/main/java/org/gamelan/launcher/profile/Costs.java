package org.gamelan.launcher.profile;

import java.util.BitSet;
import java.util.List;
import org.gamelan.event.CallKind;
import org.gamelan.launcher.profile.Finding.Kind;

/** Says in words where time goes, and whose fault that is. */
final class Costs {
  private static final int SHORT_CALL_NANOS = 100_000;
  private static final int LONGEST_WARM_UP_NANOS = 200_000_000;
  private static final int SMALL_BYTES = 4096;
  private static final int LARGE_BYTES = 65_536;

  /** Fewer could be chance. */
  private static final int ENOUGH_INSTANTS = 20;

  /** Bytes a nanosecond. A slower call is held up by something other than its data. */
  private static final double SLOWEST_TRANSFER = 0.02;

  private final Run run;
  private final Waits waits;
  private final long[] ownNanos;

  Costs(Run run, Waits waits) {
    this.run = run;
    this.waits = waits;
    ownNanos = run.ranks.stream().mapToLong(RankRecord::ownNanos).toArray();
  }

  Finding of(Site site) {
    return explain(site.title(), site.nanosOfRank, waits.of(site), itself(site));
  }

  /** For a run in which no one line stands out. */
  Finding spread(long[] nanos, Waits.Tally tally) {
    return explain("blocking calls on many lines", nanos, tally, "No one line takes 5%.");
  }

  private Finding explain(String where, long[] nanos, Waits.Tally tally, String itself) {
    BitSet waiters = leaders(nanos);
    if (tally.blamed == 0 || 2 * tally.blamed < tally.seen) {
      return new Finding(Kind.COST, spend(waiters, nanos, where) + ".", itself);
    }
    BitSet culprits = leaders(tally.caused);
    var others = (BitSet) waiters.clone();
    others.andNot(culprits);
    double each = mean(tally.caused, culprits);
    double share = each * culprits.cardinality() / tally.blamed;
    boolean explainMost = share >= 0.6 && mean(nanos, culprits) < 0.7 * mean(nanos, others);
    boolean standOut =
        each >= ENOUGH_INSTANTS
            && each >= 5 * mean(tally.caused, others)
            && mean(ownNanos, culprits) > 1.1 * mean(ownNanos, others);
    if (!others.isEmpty() && (explainMost || standOut)) {
      String whom =
          (share >= 0.6 ? ", waiting for " : ", waiting most often for ") + Words.ranks(culprits);
      return new Finding(
          Kind.COST,
          spend(others, nanos, where) + whom + ".",
          compare(culprits, others) + rest(tally));
    }
    return new Finding(
        Kind.COST,
        spend(waiters, nanos, where) + ", waiting for a different rank from call to call.",
        "No one rank is slow throughout: the work between calls varies, or ranks take turns."
            + rest(tally));
  }

  private String spend(BitSet ranks, long[] nanos, String where) {
    return Words.subject(ranks, "spends ", "spend ")
        + Words.percent(mean(nanos, ranks) / run.nanos())
        + " of the run in "
        + where;
  }

  private static String rest(Waits.Tally tally) {
    double rest = 1 - (double) tally.blamed / tally.seen;
    return rest < 0.15
        ? ""
        : " For " + Words.percent(rest) + " of the time in the call, no rank is late.";
  }

  /** For a call whose time no rank at work accounts for. */
  private String itself(Site site) {
    double nanos = (double) site.nanos / site.calls;
    double bytes = (double) site.bytes / site.calls;
    String figures =
        site.calls == 1
            ? "It is one call."
            : "Its "
                + Words.count(site.calls)
                + " calls take "
                + Words.time(nanos)
                + (site.bytes == 0 ? "" : " and hold " + Words.bytes(bytes))
                + " on average.";
    if (site.kind == CallKind.FILE) {
      return figures;
    } else if (nanos < SHORT_CALL_NANOS && bytes < SMALL_BYTES) {
      return "That is mostly the cost of the calls themselves. " + figures + " Make fewer calls.";
    } else if (bytes >= LARGE_BYTES && bytes / nanos >= SLOWEST_TRANSFER) {
      return "That is mostly moving data. " + figures + " Send less, or compute meanwhile.";
    }
    boolean isFirst = site.calls <= run.size() && nanos < LONGEST_WARM_UP_NANOS;
    return "For most of that time, no rank is late. "
        + figures
        + (isFirst ? " The first call of a kind includes the JVM's warm-up." : "");
  }

  /** What the slow ranks do that the others do not. */
  String compare(BitSet slow, BitSet others) {
    double own = mean(ownNanos, slow);
    double usual = mean(ownNanos, others);
    String times =
        Words.subject(slow, "works", "each work")
            + " for "
            + Words.time(own)
            + " outside blocking calls, against "
            + Words.time(usual)
            + " for "
            + Words.ranks(others)
            + ".";
    Site hottest = null;
    double most = 0;
    for (Site line : run.sites.costliest(false)) {
      double excess = mean(line.nanosOfRank, slow) - mean(line.nanosOfRank, others);
      if (excess > most) {
        most = excess;
        hottest = line;
      }
    }
    return hottest == null ? times : times + " The line that adds most is " + name(hottest) + ".";
  }

  String hottestLine() {
    List<Site> lines = run.sites.costliest(false);
    return lines.isEmpty() ? "" : "The line with the most time is " + name(lines.getFirst()) + ".";
  }

  private static String name(Site line) {
    return line.place
        + ", in "
        + line.method
        + (line.call.isEmpty() ? "" : ", which calls " + line.call);
  }

  /** The ranks that have at least a third of the most. */
  private static BitSet leaders(long[] values) {
    long most = 0;
    for (long value : values) {
      most = Math.max(most, value);
    }
    var leaders = new BitSet();
    for (int rank = 0; rank < values.length; rank++) {
      leaders.set(rank, 3 * values[rank] >= most);
    }
    return leaders;
  }

  private static double mean(long[] values, BitSet ranks) {
    double sum = 0;
    for (int rank = ranks.nextSetBit(0); rank >= 0; rank = ranks.nextSetBit(rank + 1)) {
      sum += (double) values[rank];
    }
    return sum / ranks.cardinality();
  }
}
