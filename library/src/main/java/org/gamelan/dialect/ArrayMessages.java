package org.gamelan.dialect;

import java.util.Optional;
import org.gamelan.codec.Encoder;
import org.gamelan.codec.Parcel;
import org.gamelan.codec.SpareBytes;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.Exchanges;
import org.gamelan.endpoint.ObjectMessages;
import org.gamelan.endpoint.Receives;
import org.gamelan.endpoint.Sends;
import org.gamelan.messaging.Receive;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.gamelan.request.ValueRequest;
import org.jspecify.annotations.Nullable;

/** Messages on arrays with MPJ's guarantees, which go beyond the standard's. */
public final class ArrayMessages {
  /**
   * A message that has not been received.
   *
   * @param element the class of its elements: a primitive, or Object
   * @param elements how many it has
   */
  public record Envelope(Status status, Class<?> element, long elements) {}

  /** A receive of objects under way. They are built by the thread that asks for them. */
  public static final class IncomingObjects {
    private final ValueRequest<Parcel> request;
    private final ObjectItems room;
    private final Endpoint at;

    private IncomingObjects(ValueRequest<Parcel> request, ObjectItems room, Endpoint at) {
      this.at = at;
      this.request = request;
      this.room = room;
    }

    /** What to wait for. */
    public Request request() {
      return request;
    }

    /** Stores the objects of a message that has arrived, and returns their number. Call it once. */
    public int store() {
      Parcel parcel = request.value();
      int objects = room.decode(parcel);
      parcel.giveTo(ObjectMessages.spare(at));
      return objects;
    }
  }

  private ArrayMessages() {}

  /** Starts a send whose array may be changed at once. */
  public static Request startSend(
      Communicator from, Object buffer, int destination, int tag, SendMode mode) {
    return Sends.start(from.endpoint(), buffer, destination, tag, mode, true);
  }

  /**
   * Starts to send copies of objects. None at all make an empty message, which any type matches.
   */
  public static Request startSend(
      Communicator from, ObjectItems objects, int destination, int tag, SendMode mode) {
    return ObjectMessages.startParcel(
        from.endpoint(), parcel(objects, new Encoder()), objects.size(), destination, tag, mode);
  }

  /** Sends copies of objects. */
  public static void send(
      Communicator from, ObjectItems objects, int destination, int tag, SendMode mode) {
    if (mode == SendMode.BUFFERED) {
      startSend(from, objects, destination, tag, mode).await();
      return;
    }
    SpareBytes spare = ObjectMessages.spare(from.endpoint());
    var encoder = new Encoder(spare);
    ObjectMessages.sendParcel(
        from.endpoint(), parcel(objects, encoder), objects.size(), destination, tag, mode);
    spare.give(encoder.array());
  }

  private static Object parcel(ObjectItems objects, Encoder encoder) {
    if (objects.size() > 0) {
      objects.encode(encoder);
    }
    Object chain = encoder.withEnclosures();
    return chain == null ? encoder.data() : chain;
  }

  /** Starts to receive at most as many objects as there is room for. */
  public static IncomingObjects startReceive(
      Communicator at, ObjectItems room, int source, int tag) {
    return new IncomingObjects(
        at.nonblocking().receiveObject(Parcel.class, source, tag), room, at.endpoint());
  }

  /** {@code MPI_Sendrecv} on buffers that may overlap. */
  public static Status exchange(
      Communicator at,
      Object outgoing,
      int destination,
      int sendTag,
      Object incoming,
      int source,
      int receiveTag) {
    boolean copy =
        memory(outgoing) == memory(incoming) && meet(Data.of(outgoing), Data.of(incoming));
    return Exchanges.exchange(
        at.endpoint(), outgoing, destination, sendTag, incoming, source, receiveTag, copy);
  }

  /** Empty only if there is no such message and the probe is not to wait for one. */
  public static Optional<Envelope> probe(Communicator at, int source, int tag, boolean wait) {
    return Receives.probe(at.endpoint(), source, tag, Receive.Mode.PEEK, wait)
        .map(ArrayMessages::envelope);
  }

  private static Envelope envelope(Receives.Found found) {
    Receive message = found.claim();
    int signature = message == null ? 0 : message.signature();
    if (message != null && Encoder.isParcel(signature)) {
      // The library's own sendObject declares no count.
      return new Envelope(found.status(), Object.class, Math.max(1, message.detail()));
    }
    boolean uniform = signature >= 0 && signature < Basic.SERIALIZED.code();
    Basic element = uniform ? Basic.ofCode(signature) : Basic.BYTE;
    return new Envelope(
        found.status(), element.carrier(), found.status().bytes() / element.width());
  }

  private static @Nullable Object memory(Object buffer) {
    return buffer instanceof Data data ? data.memory() : buffer;
  }

  private static boolean meet(Data one, Data other) {
    return start(one) < end(other) && start(other) < end(one);
  }

  private static long start(Data data) {
    Layout layout = data.region().layout();
    return data.region().origin() + layout.trueLowerBound() + Math.min(0, lastItem(data));
  }

  private static long end(Data data) {
    Layout layout = data.region().layout();
    return data.region().origin() + layout.trueUpperBound() + Math.max(0, lastItem(data));
  }

  private static long lastItem(Data data) {
    return (data.count() - 1) * data.type().extent();
  }
}
