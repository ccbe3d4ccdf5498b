package org.gamelan.messaging;

import org.gamelan.transport.Processes;
import org.gamelan.transport.Routes;
import org.gamelan.transport.shm.ThreadHost;

/** The engines in which two actors wait. All states share them, since each starts a thread. */
public final class TwoRanks {
  private static final long[] JOB = Processes.ofJob(1, 2);
  private static final ThreadHost HOST = new ThreadHost(JOB);

  public static final Context FIRST = rank(0);
  public static final Context SECOND = rank(1);

  private TwoRanks() {}

  private static Context rank(int rank) {
    var engine = new Engine(new Routes(HOST.transport(rank)), JOB.length, JOB.length, false);
    return new Context(engine, 1, rank, JOB);
  }
}
