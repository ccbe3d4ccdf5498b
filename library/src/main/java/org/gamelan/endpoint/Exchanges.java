package org.gamelan.endpoint;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.AtOnce;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/** A send and a receive in one call. */
public final class Exchanges {
  private static final String CALL = "sendReceive";
  private static final long LARGEST_ARRAY = 1 << 30;

  private Exchanges() {}

  /** With {@code replace}, the two buffers are one, and what is sent is copied first. */
  public static Status exchange(
      Endpoint at,
      @Nullable Object outgoing,
      int destination,
      int sendTag,
      @Nullable Object incoming,
      int source,
      int receiveTag,
      boolean replace) {
    AtOnce atOnce = at.context().atOnce();
    Scratch scratch = at.local().borrowScratch();
    try {
      boolean sends = at.checkDestination(destination, sendTag);
      boolean receives = at.checkSource(source, receiveTag);
      Send send = sends ? prepare(at, scratch.send, outgoing, destination, sendTag, replace) : null;
      Receive receive = receives ? scratch.receive.from(at.context(), source, receiveTag) : null;
      long bytes = send == null ? 0 : send.cursor.size();
      try (var span = at.begin(CallKind.SEND_RECEIVE, CALL, destination, sendTag, bytes)) {
        openIncoming(at, send, receive, incoming);
        // A copy has a signature of its own, which the short way would not declare.
        if (send != null
            && !replace
            && atOnce.send(send.cursor, at.context(), destination, sendTag, 0)) {
          send = null;
        }
        if (send != null
            || receive == null
            || !atOnce.receive(receive.attended(true), at.context())) {
          start(at, send, receive, true);
        }
        if (send != null) {
          at.engine().await(send);
        }
        if (receive != null) {
          Sends.finish(at, receive);
          span.saw(receive);
        }
      }
      if (send != null) {
        Sends.finish(at, send);
      }
      return receives ? Receives.status(at, scratch.receive) : Status.FROM_NOBODY;
    } catch (MpiException e) {
      throw at.report(CALL, e);
    } finally {
      scratch.releaseSend();
      scratch.releaseReceive();
    }
  }

  /** Like {@link #exchange}, without waiting. */
  public static Request start(
      Endpoint at,
      @Nullable Object outgoing,
      int destination,
      int sendTag,
      @Nullable Object incoming,
      int source,
      int receiveTag,
      boolean replace) {
    try {
      boolean sends = at.checkDestination(destination, sendTag);
      boolean receives = at.checkSource(source, receiveTag);
      Send send = sends ? prepare(at, new Send(), outgoing, destination, sendTag, replace) : null;
      Receive receive = receives ? new Receive().from(at.context(), source, receiveTag) : null;
      openIncoming(at, send, receive, incoming);
      start(at, send, receive, false);
      var both = new Both(send, receive);
      at.engine().start(both);
      return new BothRequest(at, both);
    } catch (MpiException e) {
      throw at.report(CALL, e);
    }
  }

  private static Send prepare(
      Endpoint at, Send send, @Nullable Object buffer, int destination, int tag, boolean copy) {
    if (!copy) {
      send.cursor.open(buffer, false);
      return send.to(at.context(), destination, tag);
    }
    var data = new Cursor();
    data.open(buffer, false);
    return copyOf(data, send, at, destination, tag);
  }

  /** Makes a send of a packed copy of the data. */
  static Send copyOf(Cursor data, Send send, Endpoint at, int destination, int tag) {
    long bytes = data.size();
    send.cursor.open(
        bytes <= LARGEST_ARRAY
            ? MemorySegment.ofArray(new byte[(int) bytes])
            : Arena.ofAuto().allocate(bytes),
        true);
    Cursor.copy(data, send.cursor, bytes);
    send.cursor.seek(0);
    return send.to(at.context(), destination, tag).signature(data.signature());
  }

  /** Nothing starts until every argument has been checked. */
  private static void openIncoming(
      Endpoint at, @Nullable Send send, @Nullable Receive receive, @Nullable Object incoming) {
    if (receive != null) {
      Receives.open(at, receive, incoming, 0, null);
      if (send != null && at.engine().checks() && receive.cursor.overlaps(send.cursor)) {
        throw EndpointErrors.exchangeOverlaps();
      }
    }
  }

  private static void start(
      Endpoint at, @Nullable Send send, @Nullable Receive receive, boolean attended) {
    if (receive != null) {
      at.engine().start(receive.attended(attended));
    }
    if (send != null) {
      at.engine().start(send.attended(attended));
    }
  }

  private static final class Both extends Task {
    private final @Nullable Send send;
    private final @Nullable Receive receive;

    Both(@Nullable Send send, @Nullable Receive receive) {
      this.send = send;
      this.receive = receive;
    }

    @Override
    protected Step advance() {
      if ((send != null && !send.isDone()) || (receive != null && !receive.isDone())) {
        return Step.STUCK;
      }
      throwIfFailed(receive);
      throwIfFailed(send);
      return Step.FINISHED;
    }

    @Override
    protected @Nullable Operation blocker() {
      return receive == null || receive.isDone() ? send : receive;
    }

    @Override
    public void listAwaited(List<Envelope> envelopes) {
      if (receive != null) {
        receive.listAwaited(envelopes);
      }
      if (send != null) {
        send.listAwaited(envelopes);
      }
    }

    @Override
    public @Nullable MpiException holdUp() {
      return receive == null ? null : receive.holdUp();
    }

    private static void throwIfFailed(@Nullable Operation part) {
      MpiException failure = part == null ? null : part.failure();
      if (failure != null) {
        throw failure;
      }
    }

    @Override
    public @Nullable Thread owner() {
      Thread owner = receive == null ? null : receive.owner();
      return owner != null || send == null ? owner : send.owner();
    }
  }

  private static final class BothRequest extends Request {
    private final @Nullable Receive receive;

    BothRequest(Endpoint at, Both both) {
      super(at, CALL);
      receive = both.receive;
      activate(both, Status.EMPTY);
    }

    @Override
    protected Status statusOf(Operation done) {
      return receive == null ? Status.FROM_NOBODY : super.statusOf(receive);
    }
  }
}
