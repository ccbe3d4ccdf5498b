package org.gamelan.transport;

import org.gamelan.os.Region;
import org.jspecify.annotations.Nullable;

/** One rank's links to the others. Callers hold one lock around everything but the doorbell. */
public interface Transport {
  /** This process, as {@code job << 32 | rank}. */
  long self();

  /** How many of the job's ranks share this host's cores. */
  int ranksOnHost();

  /** The link to a process; the same one on every call. */
  Link link(long process);

  /** A link on which frames have begun to arrive, once; null if there is no new one. */
  @Nullable Link accept();

  /** Where this rank sleeps, and says what it is doing. */
  Doorbell doorbell();

  /** Creates the region that this rank's peers know as its heap. Called at most once. */
  Region createHeap(long bytes);

  /** Tells the peers that this rank will read and write no more frames. */
  void close();
}
