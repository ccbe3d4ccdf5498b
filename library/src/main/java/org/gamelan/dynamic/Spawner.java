package org.gamelan.dynamic;

/** What starts new jobs for a rank. Thread-safe. */
public interface Spawner {
  /** The key under which a new job finds the name of its parent's port. */
  String PARENT_KEY = "gamelan-parent";

  /** The variable that tells a spawned process so, and holds its {@code MPI_APPNUM}. */
  String PROGRAM_VARIABLE = "GAMELAN_SPAWNED";

  /** A job that has been asked for. */
  interface Brood {
    /** Throws {@code ERR_SPAWN} if the job is known to have failed. */
    default void check() {}

    /** Says that the job, which has those {@link Processes#job} bits, has reached its parent. */
    default void arrived(int job) {}

    /** Says that the parent waits no more. */
    default void abandon() {}
  }

  /** Starts a job, or throws {@code ERR_SPAWN}. */
  Brood start(SpawnRequest request);

  /** How long to wait for a new job: for ever, if its failure would be noticed. */
  default double usualSeconds() {
    return Double.POSITIVE_INFINITY;
  }

  /** Whether processes for which no host is named may go to another machine. */
  default boolean mayUseOtherHosts() {
    return false;
  }

  /** Says that this rank has disconnected from a job, so that each may outlive the other. */
  default void disconnected(int job) {}
}
