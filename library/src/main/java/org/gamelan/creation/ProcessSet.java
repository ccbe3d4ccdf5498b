package org.gamelan.creation;

import java.util.Arrays;
import java.util.Optional;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.messaging.Context;

/** The named sets of processes. Every process is in both. */
public enum ProcessSet {
  WORLD,
  SELF;

  /** Letter case does not matter in these names. */
  public static Optional<ProcessSet> named(String name) {
    return Arrays.stream(values()).filter(set -> set.uri().equalsIgnoreCase(name)).findFirst();
  }

  public String uri() {
    return "mpi://".concat(name());
  }

  /** The same for all members of this rank's set, and not negative. */
  long color(LocalRank rank) {
    return Context.deriveId(rank.jobId(), this == WORLD ? -1 : rank.engine().self()) >>> 1;
  }
}
