package org.gamelan.communicator;

import org.gamelan.collective.Collectives;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.SendMode;
import org.jspecify.annotations.Nullable;

/** A communicator's calls in the form that sets an operation up, to be started many times. */
public final class Persistent implements CollectiveCalls<PersistentRequest> {
  private final Communicator communicator;

  Persistent(Communicator communicator) {
    this.communicator = communicator;
  }

  @Override
  @SuppressWarnings("exports")
  public Collectives<PersistentRequest> collectives() {
    return communicator.team().persistent();
  }

  /** {@code MPI_Send_init}. */
  public PersistentRequest send(@Nullable Object buffer, int destination, int tag) {
    return send(buffer, destination, tag, SendMode.STANDARD);
  }

  /** {@code MPI_Bsend_init}, {@code MPI_Ssend_init} and {@code MPI_Rsend_init}. */
  public PersistentRequest send(@Nullable Object buffer, int destination, int tag, SendMode mode) {
    return Sends.prepare(communicator.endpoint(), buffer, destination, tag, mode);
  }

  /** {@code MPI_Recv_init}. */
  public PersistentRequest receive(@Nullable Object buffer, int source, int tag) {
    return Receives.prepare(communicator.endpoint(), buffer, source, tag);
  }
}
