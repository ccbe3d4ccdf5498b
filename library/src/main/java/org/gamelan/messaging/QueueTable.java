package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * First-in, first-out queues under keys of two longs. Every call takes constant time and allocates
 * nothing, since each item brings its own {@link Entry}.
 */
final class QueueTable<T> {
  /** An item's place in one table. Entries with one key form a circle; the first is in a chain. */
  static final class Entry<T> {
    private final T item;
    private long major;
    private long minor;
    private Entry<T> next = this;
    private Entry<T> previous = this;
    private @Nullable Entry<T> chain;
    private boolean queued;

    Entry(T item) {
      this.item = item;
    }

    boolean isQueued() {
      return queued;
    }
  }

  private static final int FIRST_BUCKETS = 16;

  private @Nullable Entry<T>[] buckets = newBuckets(FIRST_BUCKETS);
  private int keys;

  boolean isEmpty() {
    return keys == 0;
  }

  @Nullable T first(long major, long minor) {
    Entry<T> head = head(major, minor);
    return head == null ? null : head.item;
  }

  void add(Entry<T> entry, long major, long minor) {
    entry.major = major;
    entry.minor = minor;
    entry.queued = true;
    Entry<T> head = head(major, minor);
    if (head == null) {
      chain(entry);
      if (++keys > buckets.length / 2) {
        grow();
      }
    } else {
      entry.next = head;
      entry.previous = head.previous;
      head.previous.next = entry;
      head.previous = entry;
    }
  }

  /** Does nothing to an entry that is not queued. */
  void remove(Entry<T> entry) {
    if (!entry.queued) {
      return;
    }
    entry.queued = false;
    boolean wasHead = unchain(entry);
    Entry<T> next = entry.next;
    if (next == entry) {
      keys--;
      return;
    }
    next.previous = entry.previous;
    entry.previous.next = next;
    entry.next = entry;
    entry.previous = entry;
    if (wasHead) {
      chain(next);
    }
  }

  /** Every item; those with one key are in order. */
  List<T> items() {
    var items = new ArrayList<T>();
    for (Entry<T> bucket : buckets) {
      for (Entry<T> head = bucket; head != null; head = head.chain) {
        Entry<T> entry = head;
        do {
          items.add(entry.item);
          entry = entry.next;
        } while (entry != head);
      }
    }
    return items;
  }

  private @Nullable Entry<T> head(long major, long minor) {
    Entry<T> head = buckets[bucket(major, minor)];
    while (head != null && (head.major != major || head.minor != minor)) {
      head = head.chain;
    }
    return head;
  }

  private void chain(Entry<T> head) {
    int bucket = bucket(head.major, head.minor);
    head.chain = buckets[bucket];
    buckets[bucket] = head;
  }

  private boolean unchain(Entry<T> entry) {
    int bucket = bucket(entry.major, entry.minor);
    Entry<T> before = null;
    for (Entry<T> head = buckets[bucket]; head != null; before = head, head = head.chain) {
      if (head == entry) {
        if (before == null) {
          buckets[bucket] = entry.chain;
        } else {
          before.chain = entry.chain;
        }
        entry.chain = null;
        return true;
      }
    }
    return false;
  }

  private void grow() {
    @Nullable Entry<T>[] old = buckets;
    buckets = newBuckets(2 * old.length);
    for (Entry<T> head : old) {
      while (head != null) {
        Entry<T> following = head.chain;
        chain(head);
        head = following;
      }
    }
  }

  private int bucket(long major, long minor) {
    long hash = (major * 0xc2b2ae3d27d4eb4fL + minor) * 0x9e3779b97f4a7c15L;
    return (int) (hash >>> Long.numberOfLeadingZeros(buckets.length - 1));
  }

  @SuppressWarnings("unchecked")
  private static <T> @Nullable Entry<T>[] newBuckets(int count) {
    return (Entry<T>[]) new Entry<?>[count];
  }
}
