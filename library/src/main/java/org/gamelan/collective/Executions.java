package org.gamelan.collective;

import org.gamelan.collective.schedule.Execution;
import org.jspecify.annotations.Nullable;

/**
 * The executions of a communicator's last few non-blocking calls, for reuse. One that is never
 * given back loses its place in time, and holds no buffer once it has ended.
 */
final class Executions {
  private static final int SLOTS = 4;

  private final Team team;
  private final @Nullable Execution[] kept = new Execution[SLOTS];
  private int oldest;

  Executions(Team team) {
    this.team = team;
  }

  /** An execution that is the caller's until it {@linkplain Execution#setIdle sets it idle}. */
  Execution take() {
    for (Execution execution : kept) {
      if (execution != null && execution.claim()) {
        return execution;
      }
    }
    Execution execution = team.newExecution(team.newCall(), false);
    execution.closeCallAtEnd();
    kept[oldest] = execution;
    oldest = (oldest + 1) % SLOTS;
    return execution;
  }
}
