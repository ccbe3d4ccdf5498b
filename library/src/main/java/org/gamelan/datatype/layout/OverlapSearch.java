package org.gamelan.datatype.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an overlap. Parts whose bounds are apart, and interleaved columns, are cleared by
 * arithmetic. Otherwise the first runs are listed and sorted: that can miss an overlap among later
 * runs, but never reports a false one.
 */
final class OverlapSearch {
  private static final int RUNS_LISTED = 1 << 16;

  private record Piece(long offset, long bytes, long position) {}

  /** Ends a walk. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1;

    Enough() {
      super(null, null, false, false);
    }
  }

  private final Set<Shape> cleared = Collections.newSetFromMap(new IdentityHashMap<>());

  @Nullable Overlap find(Shape shape) {
    if (shape instanceof Run || !cleared.add(shape)) {
      return null;
    }
    if (shape instanceof Repeat repeat) {
      Overlap inside = find(repeat.item);
      return inside != null || isApart(repeat) ? inside : amongRuns(shape, RUNS_LISTED);
    }
    var sequence = (Sequence) shape;
    for (int i = 0; i < sequence.parts.length; i++) {
      Overlap inside = find(sequence.parts[i]);
      if (inside != null) {
        return inside.moved(sequence.positions[i], sequence.offsets[i]);
      }
    }
    return isApart(sequence) ? null : amongRuns(shape, RUNS_LISTED + sequence.parts.length);
  }

  /** Whether the copies lie side by side, or all fit in the gaps of a repeat within them. */
  private static boolean isApart(Repeat repeat) {
    long step = Math.abs(repeat.stride);
    long spread = repeat.span() - repeat.item.span();
    Shape item = repeat.item;
    while (step < item.span()) {
      if (!(item instanceof Repeat inner) || spread + inner.item.span() > Math.abs(inner.stride)) {
        return false;
      }
      item = inner.item;
    }
    return true;
  }

  private static boolean isApart(Sequence sequence) {
    var lows = new long[sequence.parts.length];
    var highs = new long[sequence.parts.length];
    for (int i = 0; i < lows.length; i++) {
      lows[i] = sequence.offsets[i] + sequence.parts[i].low;
      highs[i] = sequence.offsets[i] + sequence.parts[i].high;
    }
    Arrays.sort(lows);
    Arrays.sort(highs);
    for (int i = 1; i < lows.length; i++) {
      if (lows[i] < highs[i - 1]) {
        return false;
      }
    }
    return true;
  }

  private static @Nullable Overlap amongRuns(Shape shape, int limit) {
    List<Piece> pieces = firstRuns(shape, limit);
    pieces.sort(Comparator.comparingLong(Piece::offset));
    for (int i = 1; i < pieces.size(); i++) {
      Piece before = pieces.get(i - 1);
      Piece next = pieces.get(i);
      if (next.offset < before.offset + before.bytes) {
        long other = before.position + next.offset - before.offset;
        return new Overlap(
            Math.min(other, next.position), Math.max(other, next.position), next.offset);
      }
    }
    return null;
  }

  private static List<Piece> firstRuns(Shape shape, int limit) {
    var pieces = new ArrayList<Piece>();
    try {
      shape.walk(
          0,
          0,
          shape.size,
          (offset, _, bytes, _) -> {
            if (pieces.size() == limit) {
              throw new Enough();
            }
            long at = pieces.isEmpty() ? 0 : pieces.getLast().position + pieces.getLast().bytes;
            pieces.add(new Piece(offset, bytes, at));
          });
      return pieces;
    } catch (Enough e) {
      return pieces;
    }
  }
}
