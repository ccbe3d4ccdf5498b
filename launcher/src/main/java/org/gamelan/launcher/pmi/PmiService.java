package org.gamelan.launcher.pmi;

import java.util.function.Consumer;
import org.gamelan.startup.pmi.PmiMessage;
import org.jspecify.annotations.Nullable;

/** What serves the ranks' requests: the job itself, or a relay to it from another host. */
public interface PmiService {
  /** Gives a rank's place to a new connection, unless it has been given before. */
  boolean claim(int rank, Consumer<String> connection);

  /**
   * Carries out a request, and returns its reply if it has one at once. It must not wait, since one
   * thread brings all requests from another host: a later reply goes through the connection.
   */
  @Nullable String answer(int rank, PmiMessage request);

  /** Notes that a rank's connection has closed. This call may wait. */
  void disconnected(int rank) throws InterruptedException;
}
