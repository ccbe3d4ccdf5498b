package org.gamelan.endpoint;

import java.util.Objects;
import org.gamelan.codec.Arrived;
import org.gamelan.codec.Encoder;
import org.gamelan.codec.Parcel;
import org.gamelan.codec.SpareBytes;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.gamelan.request.ValueRequest;
import org.jspecify.annotations.Nullable;

/** Objects as point-to-point messages. A receive makes its room when its message matches. */
public final class ObjectMessages {
  private static final String SEND = "sendObject";
  private static final String RECEIVE = "receiveObject";

  private ObjectMessages() {}

  /** This thread's array for its next parcel. */
  public static SpareBytes spare(Endpoint at) {
    return at.local().scratch().spareBytes;
  }

  /** A buffer with a copy of an object. */
  public static Data encode(Endpoint from, @Nullable Object value) {
    try {
      var encoder = new Encoder();
      encoder.add(value);
      return encoder.data();
    } catch (MpiException e) {
      throw from.report(SEND, e);
    }
  }

  public static void send(Endpoint from, @Nullable Object value, int destination, int tag) {
    SpareBytes spare = spare(from);
    var encoder = new Encoder(spare);
    Object chain;
    try {
      encoder.add(value);
      chain = encoder.withEnclosures();
    } catch (MpiException e) {
      throw from.report(SEND, e);
    }
    if (chain == null) {
      Sends.send(
          from, encoder.array(), encoder.size(), Encoder.TYPE, destination, tag, SendMode.STANDARD);
    } else {
      Sends.send(from, chain, 0, null, destination, tag, SendMode.STANDARD);
    }
    spare.give(encoder.array());
  }

  /** Starts to send a parcel that nobody else holds. A probe can tell how many objects it has. */
  public static Request startParcel(
      Endpoint from, Object parcel, int objects, int destination, int tag, SendMode mode) {
    try {
      Send send = launch(from, parcel, objects, destination, tag, mode);
      return send == null
          ? Request.finished(from, SEND, Status.EMPTY)
          : Request.of(from, SEND, send);
    } catch (MpiException e) {
      throw from.report(SEND, e);
    }
  }

  /** Like {@link #startParcel}, and waits through interrupts: it may enclose the user's arrays. */
  public static void sendParcel(
      Endpoint from, Object parcel, int objects, int destination, int tag, SendMode mode) {
    try {
      Send send = launch(from, parcel, objects, destination, tag, mode);
      if (send != null) {
        Sends.finish(from, send);
      }
    } catch (MpiException e) {
      throw from.report(SEND, e);
    }
  }

  /** Null if there is nothing to wait for. */
  private static @Nullable Send launch(
      Endpoint from, Object parcel, int objects, int destination, int tag, SendMode mode) {
    if (!from.checkDestination(destination, tag)) {
      return null;
    }
    var send = new Send();
    send.cursor.open(parcel, false);
    send.to(from.context(), destination, tag).detail(objects);
    from.engine().start(send.synchronous(mode == SendMode.SYNCHRONOUS));
    return mode == SendMode.BUFFERED ? null : send;
  }

  public static <T> T receive(Endpoint at, Class<T> type, int source, int tag) {
    Objects.requireNonNull(type, "type");
    Scratch scratch = at.local().scratch();
    if (!scratch.objectHabit.expectsShort()) {
      return receiveAny(at, type, source, tag);
    }
    SpareBytes spare = scratch.spareBytes;
    byte[] room = spare.take(Arrived.SHORT_BYTES);
    Status status = PlainReceives.receive(at, room, Arrived.SHORT_BYTES, Encoder.TYPE, source, tag);
    if (status == null) {
      spare.give(room);
      return receiveAny(at, type, source, tag);
    }
    try {
      return Arrived.valueOf(new Parcel(room, 0, (int) status.bytes()), type, spare);
    } catch (MpiException e) {
      throw at.report(RECEIVE, e);
    }
  }

  private static <T> T receiveAny(Endpoint at, Class<T> type, int source, int tag) {
    try {
      var incoming = new Incoming<>(at, type);
      if (at.checkSource(source, tag)) {
        try (var span = at.begin(CallKind.RECEIVE, RECEIVE, source, tag, 0)) {
          incoming.arrived.anticipate(at.local().scratch().objectHabit);
          Receives.run(at, incoming, source, tag);
          span.saw(incoming);
        }
      }
      return incoming.value();
    } catch (MpiException e) {
      throw at.report(RECEIVE, e);
    }
  }

  /** Receives the message that a matched probe set aside. */
  public static <T> T receive(Endpoint at, Class<T> type, Receives.Found found) {
    Objects.requireNonNull(type, "type");
    Status message = found.status();
    try (var _ =
        at.begin(CallKind.RECEIVE, RECEIVE, message.source(), message.tag(), message.bytes())) {
      var incoming = new Incoming<>(at, type);
      Receive claim = found.claim();
      if (claim != null) {
        if (!incoming.adopt(claim)) {
          throw EndpointErrors.messageReceived();
        }
        at.engine().start(incoming);
        Sends.finish(at, incoming);
      }
      return incoming.value();
    } catch (MpiException e) {
      throw at.report(RECEIVE, e);
    }
  }

  public static <T> ValueRequest<T> start(Endpoint at, Class<T> type, int source, int tag) {
    Objects.requireNonNull(type, "type");
    try {
      var incoming = new Incoming<>(at, type);
      boolean isFromSomebody = at.checkSource(source, tag);
      if (isFromSomebody) {
        at.engine().start(incoming.from(at.context(), source, tag));
      }
      return new IncomingRequest<>(incoming, isFromSomebody);
    } catch (MpiException e) {
      throw at.report(RECEIVE, e);
    }
  }

  private static final class Incoming<T> extends Receive {
    private final Endpoint at;
    private final Class<T> type;
    private final Arrived<T> arrived;
    private boolean hasMatched;

    Incoming(Endpoint at, Class<T> type) {
      this.at = at;
      this.type = type;
      arrived = new Arrived<>(type, spare(at));
    }

    @Override
    protected void makeRoom() {
      hasMatched = true;
      if (!arrived.open(cursor, signature(), length())) {
        throw EndpointErrors.notAnObject(this, type);
      }
    }

    @SuppressWarnings("NullAway") // Null from PROC_NULL.
    T value() {
      Scratch own = at.local().scratch();
      return hasMatched ? arrived.value(own.spareBytes, own.objectHabit) : null;
    }
  }

  private static final class IncomingRequest<T> extends ValueRequest<T> {
    IncomingRequest(Incoming<T> incoming, boolean hasStarted) {
      super(incoming.at, RECEIVE, incoming::value);
      activate(hasStarted ? incoming : null, hasStarted ? Status.EMPTY : Status.FROM_NOBODY);
    }

    @Override
    protected Status statusOf(Operation done) {
      return Status.of((Receive) done, Datatype.BYTE);
    }
  }
}
