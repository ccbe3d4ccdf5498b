package org.gamelan.diagnosis;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;

/** What each rank of a job is doing, in a few lines however many ranks there are. */
public final class Table {
  /** A table of up to this many lines is shown whole. */
  private static final int MOST_LINES = 10;

  private static final int EXAMPLES = 2;
  private static final int MOST_RANGES = 6;

  /** Ranks of which the very same is said. */
  private record Row(BitSet ranks, String singular, String plural, String shape) {
    String text() {
      return "  " + name(ranks) + " " + (ranks.cardinality() > 1 ? plural : singular);
    }
  }

  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final SortedMap<Integer, Standing> standings = new TreeMap<>();
  private final BitSet finalized = new BitSet();

  /** Adds a rank by what {@link Diagnosis#standing} gave there. Add ranks in order. */
  public void add(byte[] standing) {
    add(Wire.read(standing, Standing::read));
  }

  void add(Standing standing) {
    standings.put(standing.rank(), standing);
    if (standing.activities().isEmpty()) {
      add(standing.rank(), "is running", "are running", "");
    }
    for (Activity activity : standing.activities()) {
      add(
          standing.rank(),
          activity.describe(false),
          activity.describe(true),
          activity.call() + activity.place());
    }
  }

  public void addFinalized(int rank) {
    finalized.set(rank);
    add(rank, "has finalized", "have finalized", "");
  }

  void addDead(int rank) {
    add(rank, "has died", "have died", "");
  }

  public void addUnstarted(int rank) {
    add(rank, "has not started MPI", "have not started MPI", "");
  }

  public void addSilent(int rank) {
    add(rank, "does not answer", "do not answer", "");
  }

  private void add(int rank, String singular, String plural, String shape) {
    rows.computeIfAbsent(
            singular,
            _ -> new Row(new BitSet(), singular, plural, shape.isEmpty() ? singular : shape))
        .ranks()
        .set(rank);
  }

  /** The rows and the near misses, each line after a newline. */
  public String text() {
    var lines = new ArrayList<>(lines());
    lines.addAll(new Advice(standings, finalized).nearMisses());
    return "\n" + String.join("\n", lines);
  }

  /** What to change, if the ranks are stuck. */
  String advice() {
    return new Advice(standings, finalized).cure();
  }

  private List<String> lines() {
    if (rows.size() <= MOST_LINES) {
      return rows.values().stream().map(Row::text).toList();
    }
    var shapes = new LinkedHashMap<String, List<Row>>();
    rows.values()
        .forEach(row -> shapes.computeIfAbsent(row.shape(), _ -> new ArrayList<>()).add(row));
    var lines = new ArrayList<String>();
    var unshown = new BitSet();
    for (List<Row> alike : shapes.values()) {
      if (lines.size() < MOST_LINES) {
        abridge(alike, lines);
      } else {
        alike.forEach(row -> unshown.or(row.ranks()));
      }
    }
    if (!unshown.isEmpty()) {
      lines.add("  at other lines: " + name(unshown));
    }
    return lines;
  }

  private static void abridge(List<Row> alike, List<String> lines) {
    int shown = alike.size() > EXAMPLES + 1 ? EXAMPLES : alike.size();
    alike.subList(0, shown).forEach(row -> lines.add(row.text()));
    var rest = new BitSet();
    alike.subList(shown, alike.size()).forEach(row -> rest.or(row.ranks()));
    if (!rest.isEmpty()) {
      lines.add("  likewise at that line: " + name(rest));
    }
  }

  /** As in "rank 3", or "ranks 0-2, 5". */
  public static String name(BitSet ranks) {
    var ranges = new StringJoiner(", ", ranks.cardinality() > 1 ? "ranks " : "rank ", "");
    int first = ranks.nextSetBit(0);
    for (int count = 0; first >= 0 && count < MOST_RANGES; count++) {
      int last = ranks.nextClearBit(first) - 1;
      ranges.add(first == last ? "" + first : first + (last == first + 1 ? ", " : "-") + last);
      first = ranks.nextSetBit(last + 1);
    }
    return first < 0
        ? ranges.toString()
        : ranges + " and " + ranks.get(first, ranks.length()).cardinality() + " more";
  }
}
