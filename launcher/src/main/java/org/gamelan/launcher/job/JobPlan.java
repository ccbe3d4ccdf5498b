package org.gamelan.launcher.job;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.output.RankFiles;
import org.gamelan.launcher.profile.Profile;

/** A job to run, whichever command line described it. Ranks are numbered program by program. */
public record JobPlan(
    List<Program> programs,
    Dialect dialect,
    Layout layout,
    boolean toleratesFaults,
    boolean tagOutput,
    Optional<RankFiles> outputFiles,
    Debugging debugging,
    Optional<Duration> timeout,
    Profile profile) {
  /** A job that this one spawns. It is neither debugged nor profiled, and shares the time limit. */
  JobPlan spawned(List<Program> newPrograms, Layout newLayout) {
    return new JobPlan(
        newPrograms,
        dialect,
        newLayout,
        toleratesFaults,
        tagOutput,
        outputFiles,
        new Debugging(List.of(), 0),
        timeout,
        new Profile(Optional.empty(), Optional.empty()));
  }
}
