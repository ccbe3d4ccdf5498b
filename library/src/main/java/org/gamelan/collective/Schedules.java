package org.gamelan.collective;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.call.Kind;
import org.gamelan.collective.schedule.Schedule;
import org.jspecify.annotations.Nullable;

/** The schedules that a communicator used last, so that a repeated call plans nothing. */
final class Schedules {
  private static final int SLOTS = 16;

  private record Entry(Algorithm algorithm, long shape, long bytes, int unit, Schedule schedule) {}

  private final @Nullable Entry[] entries = new Entry[SLOTS];
  private int oldest;

  Schedule get(Algorithm algorithm, Call call) {
    if (call.kind().isUneven() || call.kind() == Kind.REDUCE_SCATTER || call.isBetweenGroups()) {
      return algorithm.plan(call);
    }
    int unit = call.reduces() ? call.reducer().unit() : 0;
    boolean commutes = call.reduces() && call.reducer().commutative();
    long shape = (long) call.detail() << 2 | (commutes ? 2 : 0) | (call.isInPlace() ? 1 : 0);
    for (Entry entry : entries) {
      if (entry != null
          && entry.shape == shape
          && entry.bytes == call.bytes()
          && entry.algorithm == algorithm
          && entry.unit == unit) {
        return entry.schedule;
      }
    }
    Schedule schedule = algorithm.plan(call);
    entries[oldest] = new Entry(algorithm, shape, call.bytes(), unit, schedule);
    oldest = (oldest + 1) % SLOTS;
    return schedule;
  }
}
