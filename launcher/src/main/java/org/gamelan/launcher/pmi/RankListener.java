package org.gamelan.launcher.pmi;

/** Hears what ranks tell the launcher. It is called from many threads. */
public interface RankListener {
  /** A rank ends the job. The deed completes the sentence "rank R on HOST ...". */
  void failed(int rank, int status, String deed, String detail);

  /** A rank's connection has closed. This call may wait. */
  void disconnected(int rank) throws InterruptedException;

  /** A rank has entered a barrier that another, which is gone, will never enter. */
  void awaitedInVain(int goneRank, int waitingRank);
}
