package org.gamelan.launcher.pmi;

/** Hears what ranks tell the launcher. It is called from many threads. */
public interface RankListener {
  /**
   * The job ends. The deed completes "rank R on HOST ...", unless the rank is -1: none is at fault.
   */
  void failed(int rank, int status, String deed, String detail);

  /** A rank's connection has closed. This call may wait. */
  void disconnected(int rank) throws InterruptedException;

  /** A rank has entered a barrier that another, which is gone, will never enter. */
  void awaitedInVain(int goneRank, int waitingRank);

  /** Whether the job goes on when a rank dies. */
  default boolean toleratesFaults() {
    return false;
  }
}
