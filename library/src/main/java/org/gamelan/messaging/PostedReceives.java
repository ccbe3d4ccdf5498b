package org.gamelan.messaging;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Receives that wait for a message. The earliest that matches wins, in constant time. */
final class PostedReceives {
  private final QueueTable<Receive> table = new QueueTable<>();
  private final int[] countByPattern = new int[Pattern.COUNT];
  private long sequence;

  /**
   * Posted after all in the table. Messages mostly come in the order of their receives, which are
   * hashed only once one has not.
   */
  private final ArrayDeque<Receive> latest = new ArrayDeque<>();

  private int count;

  boolean isEmpty() {
    return count == 0;
  }

  void add(Receive receive) {
    latest.add(receive);
    count++;
  }

  /** Removes and returns the receive that a message with this envelope belongs to. */
  @Nullable Receive take(long context, int source, int tag) {
    Receive found = table.isEmpty() ? null : takeFromTable(context, source, tag);
    Receive next = found == null ? latest.peek() : null;
    if (next == null) {
      return found;
    } else if (next.wants(context, source, tag)) {
      count--;
      return latest.remove();
    }
    hashLatest();
    return takeFromTable(context, source, tag);
  }

  /** The earliest receive, if it is known without a search. */
  @Nullable Receive earliest() {
    return table.isEmpty() ? latest.peek() : null;
  }

  private void hashLatest() {
    for (Receive receive = latest.poll(); receive != null; receive = latest.poll()) {
      receive.sequence = sequence++;
      countByPattern[Pattern.of(receive.wantedSource, receive.wantedTag)]++;
      table.add(
          receive.entry, receive.context, Pattern.key(receive.wantedSource, receive.wantedTag));
    }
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
      removeFromTable(earliest);
    }
    return earliest;
  }

  /** Returns false if the receive was not waiting. */
  boolean remove(Receive receive) {
    hashLatest();
    boolean waiting = receive.entry.isQueued();
    if (waiting) {
      removeFromTable(receive);
    }
    return waiting;
  }

  private void removeFromTable(Receive receive) {
    table.remove(receive.entry);
    countByPattern[Pattern.of(receive.wantedSource, receive.wantedTag)]--;
    count--;
  }

  List<Receive> all() {
    List<Receive> all = table.items();
    all.addAll(latest);
    return all;
  }
}
