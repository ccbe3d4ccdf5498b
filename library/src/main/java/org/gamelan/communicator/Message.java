package org.gamelan.communicator;

import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.ObjectMessages;
import org.gamelan.endpoint.Receives;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * A message that a matched probe has set aside: no other receive can take it ({@code MPI_Message}).
 */
public final class Message {
  private final Endpoint endpoint;
  private final Receives.Found found;

  Message(Endpoint endpoint, Receives.Found found) {
    this.endpoint = endpoint;
    this.found = found;
  }

  /** Its source, tag and length. */
  public Status status() {
    return found.status();
  }

  /** Receives it ({@code MPI_Mrecv}). */
  public Status receive(@Nullable Object buffer) {
    return Receives.receive(endpoint, found, buffer);
  }

  /** Receives it as an object; see {@link ObjectCalls#receiveObject}. */
  public <T> T receiveObject(Class<T> type) {
    return ObjectMessages.receive(endpoint, type, found);
  }

  /** Starts to receive it ({@code MPI_Imrecv}). */
  public Request startReceive(@Nullable Object buffer) {
    return Receives.start(endpoint, found, buffer);
  }
}
