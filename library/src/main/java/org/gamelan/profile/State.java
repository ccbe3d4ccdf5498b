package org.gamelan.profile;

/** What a rank is doing, in one word: nothing recorded, its own code, or a blocking call. */
public final class State {
  public static final long ABSENT = 0;
  public static final long OWN_CODE = 1;

  /** In place of a communicator: the call waits for its peer, or else for the rank's partners. */
  public static final int NO_COMMUNICATOR = 0;

  /** In place of a communicator: any rank may be a member. */
  public static final int ALL_RANKS = 1;

  private static final long IN_CALL = 2;
  private static final int SITE = 16;
  private static final int COMMUNICATOR = 32;
  private static final int PEER = 48;

  private State() {}

  /** A call. The communicator is an index into the rank's own table; a negative peer is none. */
  static long call(int site, int communicator, int peer) {
    long peerBits = peer < 0 || peer >= RecordLayout.MOST_RANKS ? 0 : peer + 1;
    return IN_CALL | (long) site << SITE | (long) communicator << COMMUNICATOR | peerBits << PEER;
  }

  static long withSite(long state, int site) {
    return call(site, communicator(state), peer(state));
  }

  public static boolean isCall(long state) {
    return (state & IN_CALL) != 0;
  }

  public static int site(long state) {
    return (char) (state >> SITE);
  }

  public static int communicator(long state) {
    return (char) (state >> COMMUNICATOR);
  }

  /** The rank in the job, or -1. */
  public static int peer(long state) {
    return (char) (state >> PEER) - 1;
  }
}
