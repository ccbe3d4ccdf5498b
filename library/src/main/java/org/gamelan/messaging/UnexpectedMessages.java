package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Messages that wait for a receive. There is an index for each {@link Pattern}, so that wildcards
 * take constant time too; one for a wildcard is kept only once a receive has used it.
 */
final class UnexpectedMessages {
  private final List<QueueTable<Arrival>> indexes = new ArrayList<>();
  private final QueueTable<Arrival> exact = new QueueTable<>();
  private int patternsInUse = 1 << Pattern.EXACT;
  private long sequence;

  UnexpectedMessages() {
    indexes.add(exact);
    while (indexes.size() < Pattern.COUNT) {
      indexes.add(new QueueTable<>());
    }
  }

  boolean isEmpty() {
    return exact.isEmpty();
  }

  void add(Arrival arrival) {
    arrival.sequence = sequence++;
    for (int rest = patternsInUse; rest != 0; rest &= rest - 1) {
      index(arrival, Integer.numberOfTrailingZeros(rest));
    }
  }

  /** The earliest message that a receive with these arguments would match. */
  @Nullable Arrival first(long context, int source, int tag) {
    if (exact.isEmpty()) {
      return null;
    }
    int pattern = Pattern.of(source, tag);
    if ((patternsInUse & 1 << pattern) == 0) {
      patternsInUse |= 1 << pattern;
      for (Arrival arrival : all()) {
        index(arrival, pattern);
      }
    }
    return indexes.get(pattern).first(context, Pattern.key(source, tag));
  }

  boolean contains(Arrival arrival) {
    return arrival.entry(Pattern.EXACT).isQueued();
  }

  void remove(Arrival arrival) {
    for (int rest = patternsInUse; rest != 0; rest &= rest - 1) {
      int pattern = Integer.numberOfTrailingZeros(rest);
      indexes.get(pattern).remove(arrival.entry(pattern));
    }
  }

  /** In the order of arrival. */
  List<Arrival> all() {
    List<Arrival> all = exact.items();
    all.sort((a, b) -> Long.compare(a.sequence, b.sequence));
    return all;
  }

  private void index(Arrival arrival, int pattern) {
    indexes
        .get(pattern)
        .add(
            arrival.entry(pattern),
            arrival.context,
            Pattern.key(pattern, arrival.source, arrival.tag));
  }
}
