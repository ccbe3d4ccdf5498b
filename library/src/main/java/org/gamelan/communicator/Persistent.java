package org.gamelan.communicator;

import org.gamelan.collective.Collectives;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.partition.PartitionedReceive;
import org.gamelan.partition.PartitionedSend;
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

  /**
   * A send of a buffer in that many equal partitions ({@code MPI_Psend_init}). It pairs with a
   * partitioned receive, in the order in which both were set up, and never with any other.
   */
  public PartitionedSend sendPartitioned(
      @Nullable Object buffer, int partitions, int destination, int tag) {
    return PartitionedSend.of(communicator.endpoint(), buffer, partitions, destination, tag);
  }

  /** A receive into that many equal partitions. It takes no wildcard ({@code MPI_Precv_init}). */
  public PartitionedReceive receivePartitioned(
      @Nullable Object buffer, int partitions, int source, int tag) {
    return PartitionedReceive.of(communicator.endpoint(), buffer, partitions, source, tag);
  }
}
