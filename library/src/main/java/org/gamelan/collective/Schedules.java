package org.gamelan.collective;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/** The schedules that a communicator used last, so that a repeated call plans nothing. */
final class Schedules {
  private static final int SLOTS = 16;

  private static final long[] NO_LENGTHS = {};

  /** The lengths are those of the blocks, if the bytes do not tell them. */
  @SuppressWarnings("ArrayRecordComponent") // Nobody compares two.
  private record Entry(
      Planner planner, long shape, long bytes, int unit, long[] lengths, Schedule schedule) {}

  private final @Nullable Entry[] entries = new Entry[SLOTS];
  private int oldest;

  Schedule get(Planner planner, Call call) {
    if (call.isBetweenGroups()) {
      return planner.plan(call);
    }
    boolean uneven = call.kind().isUneven() || call.kind() == Kind.REDUCE_SCATTER;
    int unit = call.reduces() ? call.reducer().unit() : 0;
    boolean commutes = call.reduces() && call.reducer().commutative();
    long shape = (long) call.detail() << 2 | (commutes ? 2 : 0) | (call.isInPlace() ? 1 : 0);
    for (Entry entry : entries) {
      if (entry != null
          && entry.shape == shape
          && entry.bytes == call.bytes()
          && entry.planner == planner
          && entry.unit == unit
          && (!uneven || call.hasLengths(entry.lengths))) {
        return entry.schedule;
      }
    }
    Schedule schedule = planner.plan(call);
    long[] lengths = uneven ? call.lengths() : NO_LENGTHS;
    entries[oldest] = new Entry(planner, shape, call.bytes(), unit, lengths, schedule);
    oldest = (oldest + 1) % SLOTS;
    return schedule;
  }
}
