package org.gamelan.collective;

import org.gamelan.collective.call.Call;
import org.gamelan.collective.schedule.Schedule;

/** Writes schedules. Two calls of one shape must get the same, since {@link Schedules} keeps it. */
public interface Planner {
  Schedule plan(Call call);
}
