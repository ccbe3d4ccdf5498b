package org.gamelan.launcher.pmi;

import java.util.Optional;
import java.util.function.Consumer;
import org.gamelan.dynamic.SpawnRequest;

/** A job's dealings with the other jobs of its launcher. No call may wait. */
public interface Relatives {
  /** Every rank has started MPI. */
  void started();

  /** Whether spawned ranks may go to other hosts than the launcher's. */
  boolean hasOtherHosts();

  /**
   * Starts a job. The outcome is empty once that has started MPI, or else says why it never will.
   */
  void spawn(SpawnRequest request, Consumer<Optional<String>> outcome);

  /** A rank has disconnected from the job whose processes have those bits. */
  void disconnected(int job);
}
