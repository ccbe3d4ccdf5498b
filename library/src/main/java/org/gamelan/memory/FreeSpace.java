package org.gamelan.memory;

import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The free spans of a region: best fit, with neighbours merged. Each call is O(log spans). */
final class FreeSpace {
  record Span(long offset, long bytes) implements Comparable<Span> {
    @Override
    public int compareTo(Span other) {
      return bytes != other.bytes
          ? Long.compare(bytes, other.bytes)
          : Long.compare(offset, other.offset);
    }
  }

  private final TreeMap<Long, Span> byOffset = new TreeMap<>();
  private final TreeSet<Span> bySize = new TreeSet<>();

  /** The offset of that many bytes, no longer free; -1 if no span is long enough. */
  long take(long bytes) {
    Span span = bySize.ceiling(new Span(0, bytes));
    if (span == null) {
      return -1;
    }
    remove(span);
    if (span.bytes() > bytes) {
      insert(new Span(span.offset() + bytes, span.bytes() - bytes));
    }
    return span.offset();
  }

  /** Frees a range, and returns the whole free span that it is now part of. */
  Span add(long offset, long bytes) {
    long start = offset;
    long end = offset + bytes;
    Map.Entry<Long, Span> before = byOffset.lowerEntry(offset);
    if (before != null && before.getKey() + before.getValue().bytes() == offset) {
      start = before.getKey();
      remove(before.getValue());
    }
    Span after = byOffset.get(end);
    if (after != null) {
      end += after.bytes();
      remove(after);
    }
    var merged = new Span(start, end - start);
    insert(merged);
    return merged;
  }

  private void insert(Span span) {
    byOffset.put(span.offset(), span);
    bySize.add(span);
  }

  private void remove(Span span) {
    byOffset.remove(span.offset());
    bySize.remove(span);
  }
}
