package org.gamelan.datatype.layout;

import static java.lang.Math.addExact;
import static java.lang.Math.subtractExact;

import java.util.Arrays;

/** Two or more shapes, each at an offset of its own. */
public final class Sequence extends Shape {
  final long[] offsets;
  final Shape[] parts;

  /** The packed position of each part, then the size. */
  final long[] positions;

  private Sequence(
      long[] offsets, Shape[] parts, long[] positions, Prefix all, long low, long high, int depth) {
    super(all, positions[parts.length], low, high, depth);
    this.offsets = offsets;
    this.parts = parts;
    this.positions = positions;
  }

  /** The simplest shape for the first {@code count} parts, none empty, moved to start at 0. */
  static Shape of(long[] offsets, Shape[] parts, int count) {
    var starts = new long[count];
    var merged = new Shape[count];
    int n = 0;
    for (int i = 0; i < count; i++) {
      long start = subtractExact(offsets[i], offsets[0]);
      if (n > 0
          && merged[n - 1] instanceof Run last
          && parts[i] instanceof Run next
          && last.basic == next.basic
          && addExact(starts[n - 1], last.size) == start) {
        merged[n - 1] = new Run(last.basic, addExact(last.size, next.size));
      } else {
        starts[n] = start;
        merged[n++] = parts[i];
      }
    }
    return isRegular(starts, merged, n)
        ? Repeat.of(n, n == 1 ? 0 : starts[1], merged[0])
        : measure(Arrays.copyOf(starts, n), Arrays.copyOf(merged, n));
  }

  private static boolean isRegular(long[] offsets, Shape[] parts, int count) {
    for (int i = 1; i < count; i++) {
      boolean same =
          parts[i] == parts[0]
              || (parts[i] instanceof Run a
                  && parts[0] instanceof Run b
                  && a.basic == b.basic
                  && a.size == b.size);
      if (!same || subtractExact(offsets[i], offsets[i - 1]) != offsets[1]) {
        return false;
      }
    }
    return true;
  }

  private static Sequence measure(long[] offsets, Shape[] parts) {
    var positions = new long[parts.length + 1];
    var all = new Prefix();
    long low = 0;
    long high = 0;
    int depth = 0;
    for (int i = 0; i < parts.length; i++) {
      positions[i + 1] = addExact(positions[i], parts[i].size);
      all.add(parts[i], 1);
      low = Math.min(low, addExact(offsets[i], parts[i].low));
      high = Math.max(high, addExact(offsets[i], parts[i].high));
      depth = Math.max(depth, parts[i].depth);
    }
    return new Sequence(offsets, parts, positions, all, low, high, depth + 1);
  }

  /** The number of parts. */
  public int length() {
    return parts.length;
  }

  /** Whether every part is a run. */
  public boolean isFlat() {
    return depth == 1;
  }

  public long offset(int part) {
    return offsets[part];
  }

  /** Where a part starts among the packed bytes; {@code position(length())} is the size. */
  public long position(int part) {
    return positions[part];
  }

  @Override
  Shape mergeBytes() {
    var bytes = new Shape[parts.length];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = parts[i].asBytes();
    }
    return of(offsets, bytes, bytes.length);
  }

  @Override
  public void walk(long offset, long skip, long bytes, Runs runs) {
    long end = skip + bytes;
    int first = skip == 0 ? 0 : Search.floor(positions, skip);
    if (skip > positions[first]) {
      long head = Math.min(end, positions[first + 1]) - skip;
      parts[first].walk(offset + offsets[first], skip - positions[first], head, runs);
      first++;
    }
    int last = end == size ? parts.length : Search.floor(positions, end);
    if (first < last) {
      runs.parts(offset, this, first, last);
    }
    if (first <= last && end > positions[last]) {
      parts[last].walk(offset + offsets[last], 0, end - positions[last], runs);
    }
  }

  /** Walks whole parts one by one. */
  public void walkParts(long offset, int first, int end, Runs runs) {
    for (int i = first; i < end; i++) {
      parts[i].walk(offset + offsets[i], 0, parts[i].size, runs);
    }
  }
}
