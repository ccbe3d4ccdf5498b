package org.gamelan.endpoint;

import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.request.Request;
import org.gamelan.request.Status;

/** The request for one send or receive, whose operation is reused once it has been completed. */
final class MessageRequest extends Request {
  private final Endpoint endpoint;

  MessageRequest(Endpoint endpoint, String call, Operation started) {
    super(endpoint, call);
    this.endpoint = endpoint;
    activate(started, Status.EMPTY);
  }

  @Override
  protected Status statusOf(Operation done) {
    return done instanceof Receive receive ? Receives.status(endpoint, receive) : Status.EMPTY;
  }

  @Override
  protected void release(Operation done) {
    endpoint.local().scratch().recycle(done);
  }
}
