package org.gamelan.transport;

import java.util.List;
import org.gamelan.os.Region;
import org.jspecify.annotations.Nullable;

/** One rank's links to those that share memory with it, and to itself. See {@link Routes}. */
public interface Transport {
  /** This process: see {@link Processes}. */
  long self();

  /** The first of the processes that share memory. */
  long host();

  boolean reaches(long process);

  /** The link to a process; the same one on every call. */
  Link link(long process);

  /** A link on which frames have begun to arrive, once; null if there is no new one. */
  @Nullable Link accept();

  /** Where this rank sleeps, and says what it is doing. */
  Doorbell doorbell();

  /** The doorbells of all that share memory, in one order. This rank's is among them. */
  List<Doorbell> doorbellsOfHost();

  /** Creates the region that this rank's peers know as its heap. Called at most once. */
  Region createHeap(long bytes);

  /** Tells the peers that this rank will read and write no more frames. */
  void close();
}
