package org.gamelan.endpoint;

import java.util.List;
import java.util.Objects;
import org.gamelan.codec.Arrived;
import org.gamelan.codec.Encoder;
import org.gamelan.codec.SpareBytes;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.gamelan.request.ValueRequest;
import org.jspecify.annotations.Nullable;

/** Objects as point-to-point messages. A receive is a matched probe, and then the message. */
public final class ObjectMessages {
  private static final String SEND = "sendObject";
  private static final String RECEIVE = "receiveObject";

  private ObjectMessages() {}

  /** The rank's array for its next parcel. */
  public static SpareBytes spare(Endpoint at) {
    return at.local().shared(SpareBytes.class, SpareBytes::new);
  }

  /** The buffer that carries an object. */
  public static Data encode(Endpoint from, @Nullable Object value) {
    try {
      var encoder = new Encoder();
      encoder.add(value);
      return encoder.data();
    } catch (MpiException e) {
      throw from.report(SEND, e);
    }
  }

  /** Starts to send a parcel that nobody else holds. A probe can tell how many objects it has. */
  public static Request startParcel(
      Endpoint from, Data parcel, int objects, int destination, int tag, SendMode mode) {
    try {
      if (from.checkDestination(destination, tag)) {
        var send = new Send();
        send.cursor.open(parcel, false);
        send.to(from.context(), destination, tag).detail(objects);
        from.engine().start(send.synchronous(mode == SendMode.SYNCHRONOUS));
        if (mode != SendMode.BUFFERED) {
          return Request.of(from, SEND, send);
        }
      }
      return Request.finished(from, SEND, Status.EMPTY);
    } catch (MpiException e) {
      throw from.report(SEND, e);
    }
  }

  public static <T> T receive(Endpoint at, Class<T> type, int source, int tag) {
    Objects.requireNonNull(type, "type");
    try (var span = at.begin(CallKind.RECEIVE, RECEIVE, source, tag, 0)) {
      Receives.Found found = Receives.claim(at, RECEIVE, source, tag);
      span.found(found.status().source(), found.status().tag(), found.status().bytes());
      return receive(at, type, found);
    }
  }

  /** Receives the message that a matched probe set aside. */
  public static <T> T receive(Endpoint at, Class<T> type, Receives.Found found) {
    Status message = found.status();
    try (var _ =
        at.begin(CallKind.RECEIVE, RECEIVE, message.source(), message.tag(), message.bytes())) {
      var incoming = new Incoming<>(at, type, found.claim());
      at.engine().run(incoming);
      Sends.finish(at, incoming);
      return incoming.value();
    } catch (MpiException e) {
      throw at.report(RECEIVE, e);
    }
  }

  public static <T> ValueRequest<T> start(Endpoint at, Class<T> type, int source, int tag) {
    Objects.requireNonNull(type, "type");
    try {
      Receive claim = null;
      if (at.checkSource(source, tag)) {
        claim = new Receive(Receive.Mode.CLAIM).from(at.context(), source, tag);
        at.engine().start(claim);
      }
      var incoming = new Incoming<>(at, type, claim);
      at.engine().start(incoming);
      return new IncomingRequest<>(at, incoming);
    } catch (MpiException e) {
      throw at.report(RECEIVE, e);
    }
  }

  /** Makes room once the probe has told the size. No claim means {@code PROC_NULL}. */
  private static final class Incoming<T> extends Task {
    private final Endpoint at;
    private final Class<T> type;
    private final @Nullable Receive claim;
    private final Receive receive = new Receive();
    private @Nullable Arrived<T> arrived;

    Incoming(Endpoint at, Class<T> type, @Nullable Receive claim) {
      this.at = at;
      this.type = type;
      this.claim = claim;
    }

    @Override
    public void listAwaited(List<Envelope> envelopes) {
      if (claim != null) {
        claim.listAwaited(envelopes);
      }
    }

    @Override
    public @Nullable MpiException holdUp() {
      return claim == null ? null : claim.holdUp();
    }

    @Override
    protected @Nullable Operation blocker() {
      return arrived == null ? claim : receive;
    }

    @Override
    protected Step advance() {
      if (claim == null || (claim.isDone() && claim.isCancelled())) {
        return Step.FINISHED;
      }
      if (!claim.isDone()) {
        return Step.STUCK;
      }
      boolean starts = arrived == null;
      if (arrived == null) {
        Sends.finish(at, claim);
        arrived = new Arrived<>(type, claim.signature(), claim.length(), spare(at));
        receive.cursor.open(arrived.buffer(), true);
        if (!receive.adopt(claim)) {
          throw EndpointErrors.messageReceived();
        }
        at.engine().start(receive);
      }
      if (!receive.isDone()) {
        return starts ? Step.MOVED : Step.STUCK;
      }
      if (!arrived.fits()) {
        throw EndpointErrors.notAnObject(claim, type);
      }
      Sends.finish(at, receive);
      return Step.FINISHED;
    }

    @SuppressWarnings("NullAway") // Nobody sent it.
    T value() {
      return arrived == null ? null : arrived.value();
    }

    Status status() {
      if (claim == null) {
        return Status.FROM_NOBODY;
      }
      return claim.isCancelled()
          ? Status.EMPTY.withCancelled(true)
          : Status.of(claim, Datatype.BYTE);
    }
  }

  private static final class IncomingRequest<T> extends ValueRequest<T> {
    private final Incoming<T> incoming;

    IncomingRequest(Endpoint at, Incoming<T> incoming) {
      super(at, RECEIVE, incoming::value);
      this.incoming = incoming;
      activate(incoming, Status.EMPTY);
    }

    @Override
    protected Status statusOf(Operation done) {
      return incoming.status();
    }

    @Override
    public void cancel() {
      if (incoming.claim != null) {
        incoming.at.engine().cancel(incoming.claim);
      }
    }
  }
}
