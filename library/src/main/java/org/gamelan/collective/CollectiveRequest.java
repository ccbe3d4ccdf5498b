package org.gamelan.collective;

import org.gamelan.collective.schedule.Execution;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.messaging.Operation;
import org.gamelan.request.Request;
import org.gamelan.request.Status;

/** The request for a non-blocking collective, whose execution is reused if it has gone well. */
final class CollectiveRequest extends Request {
  CollectiveRequest(Endpoint endpoint, String call, Execution started) {
    super(endpoint, call);
    activate(started, Status.EMPTY);
  }

  @Override
  protected void release(Operation done) {
    if (done.failure() == null) {
      ((Execution) done).setIdle();
    }
  }
}
