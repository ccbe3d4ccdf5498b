package org.gamelan.launcher.job;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.LaunchException;

/** A job to run, whichever command line described it. Ranks are numbered program by program. */
public record JobPlan(List<Program> programs, Dialect dialect, boolean tagOutput) {
  private static final int MOST_RANKS = 4096;

  /** Refuses a job that is too large for one host. */
  public JobPlan {
    long ranks = 0;
    for (Program program : programs) {
      ranks += program.ranks();
    }
    if (ranks > MOST_RANKS) {
      throw new LaunchException(
          LaunchException.USAGE,
          ranks + " ranks are too many: one host runs at most " + MOST_RANKS + ".");
    }
  }

  /** For each rank, the index of its program. */
  List<Integer> programOfRank() {
    var indices = new ArrayList<Integer>();
    for (int index = 0; index < programs.size(); index++) {
      indices.addAll(Collections.nCopies(programs.get(index).ranks(), index));
    }
    return indices;
  }
}
