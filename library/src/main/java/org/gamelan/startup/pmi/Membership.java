package org.gamelan.startup.pmi;

import org.gamelan.startup.JobManager;

/** A process's place in a launched job, which it may take up again after it has finalized. */
interface Membership extends JobManager {
  /** Says that MPI runs. From here on, exiting without {@link #finish} fails the job. */
  void init();

  /** Ends the job with status 1. The report says "rank R on HOST", then the deed. */
  void fail(String deed, String detail);
}
