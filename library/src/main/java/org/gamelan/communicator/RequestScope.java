package org.gamelan.communicator;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.request.Request;
import org.gamelan.request.Requests;

/**
 * Non-blocking calls that are all complete when the scope ends. It belongs to one thread.
 *
 * {@snippet :
 * try (var pending = world.requests()) {
 *   pending.receive(halo, left, TAG);
 *   pending.send(edge, right, TAG);
 *   updateInterior();
 * }
 * }
 */
public final class RequestScope extends Nonblocking implements AutoCloseable {
  private final List<Request> requests = new ArrayList<>();

  RequestScope(Communicator communicator) {
    super(communicator);
  }

  @Override
  <R extends Request> R started(R request) {
    requests.add(request);
    return request;
  }

  /** Waits for every request of this scope that is still active ({@code MPI_Waitall}). */
  @Override
  public void close() {
    Requests.awaitAll(requests);
    requests.clear();
  }
}
