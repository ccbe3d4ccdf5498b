package org.gamelan.endpoint;

import org.gamelan.messaging.Operation;
import org.gamelan.request.Request;
import org.gamelan.request.Status;

/** The request for one send or receive, whose operation is reused once it has been completed. */
final class MessageRequest extends Request {
  private final LocalRank local;

  MessageRequest(Endpoint endpoint, String call, Operation started) {
    super(endpoint, call);
    local = endpoint.local();
    activate(started, Status.EMPTY);
  }

  @Override
  protected void release(Operation done) {
    local.scratch().recycle(done);
  }
}
