package org.gamelan.transport;

import org.jspecify.annotations.Nullable;

/**
 * Links to processes that share no memory with this one. Callers hold the lock of the {@link
 * Routes} around everything but {@link #beforeSleep}. A network rings the rank's doorbell when it
 * has work and nobody polls.
 */
public interface Network {
  /** Whether {@link #link} knows the way to that process. */
  boolean reaches(long process);

  /** The link to a process; the same one on every call. It costs little until it is used. */
  Link link(long process);

  /** A link on which frames may begin to arrive, or that has fallen silent; null if none has. */
  @Nullable Link accept();

  /** Drops all that is known of a process whose link is silent. That link then counts as closed. */
  default void forget(long process) {}

  /** Sends what has been held back, and finds out which links have news. */
  void poll();

  /** Whether every frame has left this process. */
  boolean isFlushed();

  /** Says that the thread that polled is about to sleep on the doorbell. */
  void beforeSleep();

  /** Ends the {@link Loans} of a rank that has failed, whose memory may soon go. It may wait. */
  default void recallLoans() {}

  /** Begins to part from the peers. Frames still come and go. */
  void leave();

  /** Whether every peer has read all that was sent before {@link #leave}. */
  boolean hasLeft();

  /** Tells the peers that this rank has finalized, and gives everything back. */
  void close();
}
