package org.gamelan.launcher.job;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.gamelan.launcher.Dialect;

/** A job to run, whichever command line described it. Ranks are numbered program by program. */
public record JobPlan(
    List<Program> programs,
    Dialect dialect,
    Layout layout,
    boolean tagOutput,
    Optional<Duration> timeout) {}
