package org.gamelan.messaging;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives that wait for a message. The earliest that matches wins, in constant time. */
final class PostedReceives {
  private final QueueTable<Receive> table = new QueueTable<>();
  private final int[] countByPattern = new int[Pattern.COUNT];
  private long sequence;

  /** Posted before all in the table. Most of the time it is the only one, and needs no hashing. */
  private @Nullable Receive oldest;

  boolean isEmpty() {
    return oldest == null && table.isEmpty();
  }

  void add(Receive receive) {
    if (isEmpty()) {
      oldest = receive;
    } else {
      receive.sequence = sequence++;
      countByPattern[Pattern.of(receive.wantedSource, receive.wantedTag)]++;
      table.add(
          receive.entry, receive.context, Pattern.key(receive.wantedSource, receive.wantedTag));
    }
  }

  /** Removes and returns the receive that a message with this envelope belongs to. */
  @Nullable Receive take(long context, int source, int tag) {
    Receive first = oldest;
    if (first != null && first.wants(context, source, tag)) {
      oldest = null;
      return first;
    }
    return table.isEmpty() ? null : takeFromTable(context, source, tag);
  }

  private @Nullable Receive takeFromTable(long context, int source, int tag) {
    Receive earliest = null;
    for (int pattern = 0; pattern < Pattern.COUNT; pattern++) {
      if (countByPattern[pattern] > 0) {
        Receive candidate = table.first(context, Pattern.key(pattern, source, tag));
        if (candidate != null && (earliest == null || candidate.sequence < earliest.sequence)) {
          earliest = candidate;
        }
      }
    }
    if (earliest != null) {
      remove(earliest);
    }
    return earliest;
  }

  /** Returns false if the receive was not waiting. */
  boolean remove(Receive receive) {
    if (receive == oldest) {
      oldest = null;
      return true;
    }
    if (!receive.entry.isQueued()) {
      return false;
    }
    table.remove(receive.entry);
    countByPattern[Pattern.of(receive.wantedSource, receive.wantedTag)]--;
    return true;
  }

  List<Receive> all() {
    List<Receive> all = table.items();
    if (oldest != null) {
      all.addFirst(oldest);
    }
    return all;
  }
}
