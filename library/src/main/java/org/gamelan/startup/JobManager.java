package org.gamelan.startup;

import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.gamelan.diagnosis.Reports;
import org.gamelan.dynamic.DynamicErrors;
import org.gamelan.dynamic.Spawner;
import org.gamelan.os.Os;
import org.gamelan.transport.fabric.Fabric;

/** What a rank asks of whatever started its job. */
public interface JobManager extends Reports {
  /** What a report says when a rank has exited without {@link #finish}. */
  String FINALIZE_ADVICE =
      "Every rank must close its Mpi and its sessions, or call MPI.Finalize(), before it exits.";

  /** This process's rank in the job. */
  int rank();

  /** The number of ranks in the job. */
  int size();

  /** A name that is the same on all ranks and differs from every other job's. */
  String jobName();

  /** Which of the job's programs this rank runs, from 0 ({@code MPI_APPNUM}). */
  int programIndex();

  /** How many ranks could usefully run ({@code MPI_UNIVERSE_SIZE}). */
  int universeSize();

  /** Ranks of one machine share memory if this is the same for them. */
  default String compartment() {
    return Os.CURRENT.compartment();
  }

  /** Collective: the site's fabric, if this job runs on it. */
  default Optional<Fabric> fabric() {
    return Optional.empty();
  }

  /** Collective: gives this rank's card, which is any text, and returns all cards by rank. */
  List<String> exchange(String card);

  /** Collective: returns once every rank has called it. */
  void barrier();

  /** Says that this rank has finalized and may exit. Never waits for other ranks. */
  void finish();

  /** Ends the whole job and this JVM with the given exit status. Never returns. */
  void abort(int status, String reason);

  /** Whether the job goes on when a rank dies. */
  default boolean toleratesFaults() {
    return false;
  }

  /** Gives what to do with each rank that has died or dies later, if that is tolerated. */
  default void whenRankDies(IntConsumer action) {}

  /** What starts further jobs for this rank. */
  default Spawner spawner() {
    return _ -> {
      throw DynamicErrors.cannotSpawn(
          "this job's launcher cannot spawn processes for Gamelan. Start the job with Gamelan's"
              + " mpiexec, with Hydra, or with srun --mpi=pmi2.");
    };
  }

  /** The port at which the group that spawned this job waits. It is given only once. */
  default Optional<String> takeParentPort() {
    return Optional.empty();
  }

  /** Gives the answer for a launcher that asks where this rank stands. */
  default void answerWith(Supplier<byte[]> standing) {}
}
