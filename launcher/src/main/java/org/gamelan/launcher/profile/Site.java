package org.gamelan.launcher.profile;

import java.util.Arrays;
import org.gamelan.event.CallKind;
import org.jspecify.annotations.Nullable;

/** A call at a line, or a line outside blocking calls, with its totals over all ranks. */
final class Site {
  final int index;

  /** Null for a line outside blocking calls, whose time is sampled. */
  final @Nullable CallKind kind;

  final String call;
  final String place;
  final String method;

  /** The first that the call was seen on. */
  final String communicator;

  final long[] nanosOfRank;
  long calls;
  long nanos;
  long longest;
  long bytes;

  /** The names are the call, the place, the method and the communicator. */
  Site(int index, @Nullable CallKind kind, String[] names, int ranks) {
    this.index = index;
    this.kind = kind;
    call = names[0];
    place = names[1];
    method = names[2];
    communicator = names[3];
    nanosOfRank = new long[ranks];
  }

  void add(int rank, long moreCalls, long moreNanos, long itsLongest, long moreBytes) {
    calls += moreCalls;
    nanos += moreNanos;
    nanosOfRank[rank] += moreNanos;
    longest = Math.max(longest, itsLongest);
    bytes += moreBytes;
  }

  long mostOfOneRank() {
    return Arrays.stream(nanosOfRank).max().orElse(0);
  }

  /** As in "allreduce at Solver.java:88". */
  String title() {
    return call.isEmpty() || place.isEmpty() ? call + place : call + " at " + place;
  }
}
