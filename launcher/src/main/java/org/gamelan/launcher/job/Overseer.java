package org.gamelan.launcher.job;

import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.gamelan.launcher.output.RankOutput;
import org.gamelan.launcher.pmi.PmiService;

/** What the ranks of a host answer to: the job itself, or an agent that relays to it. */
interface Overseer {
  PmiService pmi();

  RankOutput output();

  /** What rank 0 reads; empty if it is to have this process's own standard input. */
  Optional<InputStream> input();

  /** Prints a line of the launcher's own. */
  void note(String text);

  /** Judges a rank's exit. This call may wait. */
  void exited(int rank, int status) throws InterruptedException;

  /** Ends the job. */
  void fail(Failure cause);

  /** A host is gone, with those ranks. */
  default void lost(List<Integer> ranks, Failure cause) {
    fail(cause);
  }

  boolean hasFailed();
}
