package org.gamelan.communicator;

import org.gamelan.collective.Collectives;
import org.gamelan.endpoint.Exchanges;
import org.gamelan.endpoint.ObjectMessages;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.info.Info;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.request.ValueRequest;
import org.jspecify.annotations.Nullable;

/** A communicator's calls in the form that starts an operation and returns its request. */
public sealed class Nonblocking implements CollectiveCalls<Request> permits RequestScope {
  private final Communicator communicator;
  private @Nullable Collectives<Request> collectives;

  Nonblocking(Communicator communicator) {
    this.communicator = communicator;
  }

  @Override
  @SuppressWarnings("exports")
  public final Collectives<Request> collectives() {
    Collectives<Request> known = collectives;
    if (known == null) {
      known = communicator.team().nonblocking(this::started);
      collectives = known;
    }
    return known;
  }

  /** {@code MPI_Isend}. */
  public final Request send(@Nullable Object buffer, int destination, int tag) {
    return send(buffer, destination, tag, SendMode.STANDARD);
  }

  /** {@code MPI_Isend} with tag 0. */
  public final Request send(@Nullable Object buffer, int destination) {
    return send(buffer, destination, 0);
  }

  /** {@code MPI_Ibsend}, {@code MPI_Issend} and {@code MPI_Irsend}. */
  public final Request send(@Nullable Object buffer, int destination, int tag, SendMode mode) {
    return started(Sends.start(communicator.endpoint(), buffer, destination, tag, mode));
  }

  /** {@code MPI_Irecv}. */
  public final Request receive(@Nullable Object buffer, int source, int tag) {
    return started(Receives.start(communicator.endpoint(), buffer, source, tag));
  }

  /** {@code MPI_Irecv} with tag 0. */
  public final Request receive(@Nullable Object buffer, int source) {
    return receive(buffer, source, 0);
  }

  /** {@code MPI_Isendrecv}. */
  public final Request sendReceive(
      @Nullable Object outgoing,
      int destination,
      int sendTag,
      @Nullable Object incoming,
      int source,
      int receiveTag) {
    return started(
        Exchanges.start(
            communicator.endpoint(),
            outgoing,
            destination,
            sendTag,
            incoming,
            source,
            receiveTag,
            false));
  }

  /** {@code MPI_Isendrecv_replace}. */
  public final Request sendReceiveReplace(
      @Nullable Object buffer, int destination, int sendTag, int source, int receiveTag) {
    return started(
        Exchanges.start(
            communicator.endpoint(),
            buffer,
            destination,
            sendTag,
            buffer,
            source,
            receiveTag,
            true));
  }

  /** Starts to send a copy of an object, which may be changed at once ({@code MPI_Isend}). */
  public final Request sendObject(@Nullable Object value, int destination, int tag) {
    return send(ObjectMessages.encode(communicator.endpoint(), value), destination, tag);
  }

  /** {@code MPI_Isend} of an object, with tag 0. */
  public final Request sendObject(@Nullable Object value, int destination) {
    return sendObject(value, destination, 0);
  }

  /** {@code MPI_Irecv} of an object, with tag 0. */
  public final <T> ValueRequest<T> receiveObject(Class<T> type, int source) {
    return receiveObject(type, source, 0);
  }

  /**
   * Starts {@link ObjectCalls#receiveObject}; it matches in order with other receives ({@code
   * MPI_Irecv}).
   */
  public final <T> ValueRequest<T> receiveObject(Class<T> type, int source, int tag) {
    return started(ObjectMessages.start(communicator.endpoint(), type, source, tag));
  }

  /**
   * Starts {@link CreationCalls#duplicate()}; the attributes are copied now ({@code
   * MPI_Comm_idup}).
   */
  public final ValueRequest<Communicator> duplicate() {
    return duplicate(Info.NONE);
  }

  /** {@code MPI_Comm_idup_with_info}. */
  public final ValueRequest<Communicator> duplicate(Info hints) {
    return started(Offspring.startDuplicate(communicator, hints));
  }

  /**
   * Starts {@link RecoveryCalls#agree(int)}; asking for the value may throw ({@code
   * MPIX_Comm_iagree}).
   */
  public final ValueRequest<Integer> agree(int flag) {
    return started(
        communicator.members().call("agree", _ -> communicator.survivors().agree("agree", flag)));
  }

  /** Starts {@link RecoveryCalls#shrink} ({@code MPIX_Comm_ishrink}). */
  public final ValueRequest<Communicator> shrink() {
    return started(Offspring.startShrink(communicator));
  }

  /** Sees every request before the caller does. */
  <R extends Request> R started(R request) {
    return request;
  }
}
