package org.gamelan.diagnosis;

import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A job's warnings. What several ranks did alike is said once. Thread-safe. */
public final class Warnings {
  private static final int MOST_LINES = 8;
  private static final String OPENING = "Gamelan: warning: ";

  private final Map<String, BitSet> ranksByDeed = new HashMap<>();

  /** The deed completes "rank R ..." and "ranks R-S ...". */
  public synchronized void add(int rank, String deed) {
    ranksByDeed.computeIfAbsent(deed, _ -> new BitSet()).set(rank);
  }

  /** Empty if there is no warning. */
  public synchronized Optional<String> text() {
    if (ranksByDeed.isEmpty()) {
      return Optional.empty();
    }
    String lines =
        ranksByDeed.entrySet().stream()
            .sorted(
                Comparator.comparingInt(
                        (Map.Entry<String, BitSet> each) -> each.getValue().nextSetBit(0))
                    .thenComparing(Map.Entry::getKey))
            .limit(MOST_LINES)
            .map(each -> OPENING + Table.name(each.getValue()) + " " + each.getKey())
            .collect(Collectors.joining("\n"));
    int unshown = ranksByDeed.size() - MOST_LINES;
    return Optional.of(unshown > 0 ? lines + "\n" + OPENING + "and " + unshown + " more." : lines);
  }
}
