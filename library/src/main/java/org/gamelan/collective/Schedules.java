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

  Schedule get(Algorithm algorithm, Call call) {
    if (call.kind().isUneven() || call.kind() == Kind.REDUCE_SCATTER || call.isBetweenGroups()) {
      return algorithm.plan(call);
    }
    int unit = call.reduces() ? call.reducer().unit() : 0;
    boolean commutes = call.reduces() && call.reducer().commutative();
    long shape = (long) call.detail() << 2 | (commutes ? 2 : 0) | (call.isInPlace() ? 1 : 0);
    int slot = Long.hashCode((shape * 31 + call.bytes()) * 0x9e3779b97f4a7c15L) & (SLOTS - 1);
    Entry entry = entries[slot];
    if (entry == null
        || entry.algorithm != algorithm
        || entry.shape != shape
        || entry.bytes != call.bytes()
        || entry.unit != unit) {
      entry = new Entry(algorithm, shape, call.bytes(), unit, algorithm.plan(call));
      entries[slot] = entry;
    }
    return entry.schedule;
  }
}
