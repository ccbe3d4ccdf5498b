package org.gamelan.endpoint;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.gamelan.request.Request;

/**
 * The native memory that one thread's pending receives will fill, to refuse a second receive into
 * it. Only contiguous data counts: the bounds of other types may interleave. A run of buffers in
 * the order of their addresses takes constant time each, and any other order logarithmic time.
 */
final class PendingReceives {
  private static final int FIRST_SWEEP = 64;

  private record Claim(long start, long end, Request request, int source, int tag) {}

  /** Each lay outside the bounds of all earlier ones. */
  private final List<Claim> outliers = new ArrayList<>();

  /** By start; no two overlap. Those whose requests have ended go when they are met. */
  private final TreeMap<Long, Claim> sorted = new TreeMap<>();

  private long low = Long.MAX_VALUE;
  private long high;
  private int sweepAt = FIRST_SWEEP;

  /** Throws if a pending receive will write to any of those bytes. */
  void refuse(long start, long bytes) {
    if (start >= high || start + bytes <= low || forgetEnded()) {
      return;
    }
    sortOutliers();
    for (var entry = sorted.lowerEntry(start + bytes);
        entry != null && entry.getValue().end > start;
        entry = sorted.lowerEntry(start + bytes)) {
      Claim other = entry.getValue();
      if (other.request.holdsBuffer()) {
        long shared = Math.min(other.end, start + bytes) - Math.max(other.start, start);
        throw EndpointErrors.receivesOverlap(shared, other.source, other.tag);
      }
      sorted.remove(entry.getKey());
    }
  }

  /** Adds a receive that {@link #refuse} has let pass. */
  void add(long start, long bytes, Request request, int source, int tag) {
    var claim = new Claim(start, start + bytes, request, source, tag);
    if (claim.start >= high || claim.end <= low) {
      outliers.add(claim);
    } else {
      sorted.put(start, claim);
    }
    low = Math.min(low, claim.start);
    high = Math.max(high, claim.end);
    if (outliers.size() + sorted.size() >= sweepAt) {
      outliers.removeIf(PendingReceives::hasEnded);
      sorted.values().removeIf(PendingReceives::hasEnded);
      sweepAt = FIRST_SWEEP + 2 * (outliers.size() + sorted.size());
    }
  }

  /** Drops ended claims from the ends, and returns whether none is left. */
  private boolean forgetEnded() {
    while (!outliers.isEmpty() && hasEnded(outliers.getLast())) {
      outliers.removeLast();
    }
    while (!sorted.isEmpty() && hasEnded(sorted.firstEntry().getValue())) {
      sorted.pollFirstEntry();
    }
    if (!outliers.isEmpty() || !sorted.isEmpty()) {
      return false;
    }
    low = Long.MAX_VALUE;
    high = 0;
    return true;
  }

  private void sortOutliers() {
    for (Claim claim : outliers) {
      if (!hasEnded(claim)) {
        sorted.put(claim.start, claim);
      }
    }
    outliers.clear();
  }

  private static boolean hasEnded(Claim claim) {
    return !claim.request.holdsBuffer();
  }
}
