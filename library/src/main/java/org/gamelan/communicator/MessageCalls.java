package org.gamelan.communicator;

import java.util.Optional;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.Exchanges;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.messaging.Receive;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's blocking point-to-point calls (MPI 5.0, chapter 3).
 *
 * <p>A <em>buffer</em> is a primitive array, an array of rows or of records, a NIO buffer or a
 * memory segment, all of which is meant; or a {@link Data}, which says how much of one, and of what
 * type.
 *
 * <p>An interrupt ends a receive or a probe that nothing has matched yet, with {@code ERR_PENDING}.
 * Every other blocking call finishes first. The thread's interrupt flag stays set.
 */
public interface MessageCalls {
  /**
   * The inside of the communicator.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  Endpoint endpoint();

  /** Sends, and returns when the buffer may be reused ({@code MPI_Send}). */
  default void send(@Nullable Object buffer, int destination, int tag) {
    Sends.send(endpoint(), buffer, 0, null, destination, tag, SendMode.STANDARD);
  }

  /** {@code MPI_Send} with tag 0. */
  default void send(@Nullable Object buffer, int destination) {
    send(buffer, destination, 0);
  }

  /** Sends that many items of a type from the start of the memory ({@code MPI_Send}). */
  default void send(@Nullable Object memory, long count, Datatype type, int destination, int tag) {
    Sends.send(
        endpoint(),
        memory,
        count,
        endpoint().given(type, "send"),
        destination,
        tag,
        SendMode.STANDARD);
  }

  /** Sends in any mode ({@code MPI_Bsend}, {@code MPI_Ssend}, {@code MPI_Rsend}). */
  default void send(@Nullable Object buffer, int destination, int tag, SendMode mode) {
    Sends.send(endpoint(), buffer, 0, null, destination, tag, mode);
  }

  /** Receives a message that is at most as long as the buffer ({@code MPI_Recv}). */
  default Status receive(@Nullable Object buffer, int source, int tag) {
    return Receives.receive(endpoint(), buffer, 0, null, source, tag);
  }

  /** {@code MPI_Recv} with tag 0. */
  default Status receive(@Nullable Object buffer, int source) {
    return receive(buffer, source, 0);
  }

  /** Receives at most that many items of a type at the start of the memory ({@code MPI_Recv}). */
  default Status receive(@Nullable Object memory, long count, Datatype type, int source, int tag) {
    return Receives.receive(
        endpoint(), memory, count, endpoint().given(type, "receive"), source, tag);
  }

  /** Sends and receives at the same time, so neither waits for the other ({@code MPI_Sendrecv}). */
  default Status sendReceive(
      @Nullable Object outgoing,
      int destination,
      int sendTag,
      @Nullable Object incoming,
      int source,
      int receiveTag) {
    return Exchanges.exchange(
        endpoint(), outgoing, destination, sendTag, incoming, source, receiveTag, false);
  }

  /** {@code MPI_Sendrecv} with tag 0 in both directions. */
  default Status sendReceive(
      @Nullable Object outgoing, int destination, @Nullable Object incoming, int source) {
    return sendReceive(outgoing, destination, 0, incoming, source, 0);
  }

  /** Sends a buffer and receives into it ({@code MPI_Sendrecv_replace}). */
  default Status sendReceiveReplace(
      @Nullable Object buffer, int destination, int sendTag, int source, int receiveTag) {
    return Exchanges.exchange(
        endpoint(), buffer, destination, sendTag, buffer, source, receiveTag, true);
  }

  /** Waits for a message and describes it, without receiving it ({@code MPI_Probe}). */
  default Status probe(int source, int tag) {
    return Receives.probe(endpoint(), source, tag, Receive.Mode.PEEK, true).orElseThrow().status();
  }

  /** Describes a message if one has arrived ({@code MPI_Iprobe}). */
  default Optional<Status> tryProbe(int source, int tag) {
    return Receives.probe(endpoint(), source, tag, Receive.Mode.PEEK, false)
        .map(Receives.Found::status);
  }

  /** Waits for a message and sets it aside, so no other thread gets it ({@code MPI_Mprobe}). */
  default Message claim(int source, int tag) {
    return new Message(
        endpoint(),
        Receives.probe(endpoint(), source, tag, Receive.Mode.CLAIM, true).orElseThrow());
  }

  /** Sets a message aside if one has arrived ({@code MPI_Improbe}). */
  default Optional<Message> tryClaim(int source, int tag) {
    return Receives.probe(endpoint(), source, tag, Receive.Mode.CLAIM, false)
        .map(found -> new Message(endpoint(), found));
  }

  /** The room for this communicator's buffered sends ({@code MPI_Comm_attach_buffer} and so on). */
  default BufferedSends bufferedSends() {
    return new BufferedSends(endpoint(), endpoint().ownBuffer());
  }
}
