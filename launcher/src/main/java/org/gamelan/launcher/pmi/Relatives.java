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

  /** Begins to start a job. The outcome is empty, or says why it cannot. */
  void spawn(SpawnRequest request, Consumer<Optional<String>> outcome);

  /**
   * Hears how far the job for that port has come. The outcome says why it has failed, if it has.
   */
  void follow(String port, SpawnRequest.Stage stage, Consumer<Optional<String>> outcome);

  /** Whether the job that spawned this one runs, and is connected to it. */
  boolean hasLivingParent();

  /** A rank has disconnected from the job whose processes have those bits. */
  void disconnected(int job);
}
