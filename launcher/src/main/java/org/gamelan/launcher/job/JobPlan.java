package org.gamelan.launcher.job;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.place.Binding;

/** A job to run, whichever command line described it. Ranks are numbered program by program. */
public record JobPlan(
    List<Program> programs,
    Dialect dialect,
    Binding binding,
    boolean tagOutput,
    Optional<Duration> timeout) {
  private static final int MOST_RANKS = 4096;

  /** The size of a job of these programs. Refuses one that is too large for one host. */
  public static int ranksOf(List<Program> programs) {
    long ranks = 0;
    for (Program program : programs) {
      ranks += program.ranks();
    }
    if (ranks > MOST_RANKS) {
      throw new LaunchException(
          LaunchException.USAGE,
          ranks + " ranks are too many: one host runs at most " + MOST_RANKS + ".");
    }
    return (int) ranks;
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
