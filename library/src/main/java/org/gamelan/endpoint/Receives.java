package org.gamelan.endpoint;

import java.util.Optional;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Receive;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/** Receiving and probing: blocking, non-blocking and persistent. */
public final class Receives {
  static final String CALL = "receive";
  private static final String PROBE = "probe";

  /**
   * What a probe found.
   *
   * @param claim holds the message that a matched probe set aside; null for {@code PROC_NULL}
   */
  public record Found(Status status, @Nullable Receive claim) {}

  private Receives() {}

  /** With no type, the count and the type come from the buffer. */
  public static Status receive(
      Endpoint at,
      @Nullable Object buffer,
      long count,
      @Nullable Datatype type,
      int source,
      int tag) {
    Status status = PlainReceives.receive(at, buffer, count, type, source, tag);
    return status != null ? status : receiveAny(at, buffer, count, type, source, tag);
  }

  private static Status receiveAny(
      Endpoint at,
      @Nullable Object buffer,
      long count,
      @Nullable Datatype type,
      int source,
      int tag) {
    Scratch scratch = at.local().borrowScratch();
    try {
      if (!at.checkSource(source, tag)) {
        return Status.FROM_NOBODY;
      }
      Receive receive = scratch.receive;
      open(at, receive, buffer, count, type);
      scratch.refusePending(receive.cursor);
      try (var span = at.begin(CallKind.RECEIVE, CALL, source, tag, receive.cursor.size())) {
        run(at, receive, source, tag);
        span.saw(receive);
      }
      return status(at, receive);
    } catch (MpiException e) {
      throw at.report(CALL, e);
    } finally {
      scratch.releaseReceive();
    }
  }

  /** Takes a receive from its start to its end, and throws if it fails. */
  static void run(Endpoint at, Receive receive, int source, int tag) {
    if (!at.context()
        .atOnce()
        .receive(receive.from(at.context(), source, tag).attended(true), at.context())) {
      at.engine().start(receive);
    }
    finishOrWithdraw(at, receive);
  }

  public static Request start(Endpoint at, @Nullable Object buffer, int source, int tag) {
    try {
      if (!at.checkSource(source, tag)) {
        return Request.finished(at, CALL, Status.FROM_NOBODY);
      } else if (source != Ranks.ANY_SOURCE
          && at.context().atOnce().catchUp(at.context(), source)) {
        Request finished = PlainReceives.takeArrived(at, buffer, source, tag);
        if (finished != null) {
          return finished;
        }
      }
      Scratch scratch = at.local().scratch();
      Receive receive = scratch.spareReceive();
      open(at, receive, buffer, 0, null);
      scratch.refusePending(receive.cursor);
      at.engine().start(receive.from(at.context(), source, tag));
      var request = new MessageRequest(at, CALL, receive);
      scratch.addPending(receive.cursor, request, source, tag);
      return request;
    } catch (MpiException e) {
      throw at.report(CALL, e);
    }
  }

  public static PersistentRequest prepare(
      Endpoint at, @Nullable Object buffer, int source, int tag) {
    try {
      if (!at.checkSource(source, tag)) {
        return new PersistentRequest(at, CALL, () -> null, Status.FROM_NOBODY);
      }
      var receive = new Receive().from(at.context(), source, tag);
      open(at, receive, buffer, 0, null);
      return new PersistentRequest(
          at,
          CALL,
          () -> {
            receive.cursor.seek(0);
            at.local().scratch().refusePending(receive.cursor);
            at.engine().start(receive);
            return receive;
          },
          Status.EMPTY) {
        @Override
        protected void started() {
          at.local().scratch().addPending(receive.cursor, this, source, tag);
        }
      };
    } catch (MpiException e) {
      throw at.report(CALL, e);
    }
  }

  /** Empty only if there is no such message and the probe is not to wait for one. */
  public static Optional<Found> probe(
      Endpoint at, int source, int tag, Receive.Mode mode, boolean wait) {
    return probe(at, PROBE, source, tag, mode, wait);
  }

  /** Waits for a message and sets it aside, as part of that call. */
  public static Found claim(Endpoint at, String call, int source, int tag) {
    return probe(at, call, source, tag, Receive.Mode.CLAIM, true).orElseThrow();
  }

  private static Optional<Found> probe(
      Endpoint at, String call, int source, int tag, Receive.Mode mode, boolean wait) {
    try {
      if (!at.checkSource(source, tag)) {
        return Optional.of(new Found(Status.FROM_NOBODY, null));
      }
      Receive probe = new Receive(mode).from(at.context(), source, tag);
      if (wait) {
        try (var span = at.begin(CallKind.PROBE, call, source, tag, 0)) {
          at.engine().start(probe.attended(true));
          finishOrWithdraw(at, probe);
          span.saw(probe);
        }
      } else if (!at.engine().tryProbe(probe)) {
        return Optional.empty();
      }
      return Optional.of(new Found(Status.of(probe, Datatype.BYTE), probe));
    } catch (MpiException e) {
      throw at.report(call, e);
    }
  }

  /** Receives the message that a matched probe set aside. */
  public static Status receive(Endpoint at, Found found, @Nullable Object buffer) {
    try {
      Receive receive = adopt(at, found, buffer);
      if (receive == null) {
        return Status.FROM_NOBODY;
      }
      Status message = found.status();
      try (var _ =
          at.begin(CallKind.RECEIVE, CALL, message.source(), message.tag(), message.bytes())) {
        at.engine().start(receive);
        Sends.finish(at, receive);
      }
      return Status.of(receive, receive.cursor.type());
    } catch (MpiException e) {
      throw at.report(CALL, e);
    }
  }

  /** Starts to receive the message that a matched probe set aside. */
  public static Request start(Endpoint at, Found found, @Nullable Object buffer) {
    try {
      Receive receive = adopt(at, found, buffer);
      if (receive == null) {
        return Request.finished(at, CALL, Status.FROM_NOBODY);
      }
      at.engine().start(receive);
      return Request.of(at, CALL, receive);
    } catch (MpiException e) {
      throw at.report(CALL, e);
    }
  }

  private static @Nullable Receive adopt(Endpoint at, Found found, @Nullable Object buffer) {
    Receive claim = found.claim();
    if (claim == null) {
      return null;
    }
    var receive = new Receive();
    open(at, receive, buffer, 0, null);
    if (!receive.adopt(claim)) {
      throw EndpointErrors.messageReceived();
    }
    return receive;
  }

  static void open(
      Endpoint at, Receive receive, @Nullable Object buffer, long count, @Nullable Datatype type) {
    Sends.open(receive.cursor, buffer, count, type, true);
    if (at.engine().checks()) {
      receive.cursor.refuseOverlap();
    }
  }

  static Status status(Endpoint at, Receive done) {
    return at.local().statuses().of(done.source(), done.tag(), done.bytes(), done.cursor.type());
  }

  /** An interrupt ends the wait only if nothing has matched yet, so that no message is lost. */
  private static void finishOrWithdraw(Endpoint at, Receive receive) {
    if (!receive.isDone()) {
      Engine engine = at.engine();
      try {
        engine.awaitInterruptibly(receive);
      } catch (MpiException interruptOrFailure) {
        engine.cancel(receive);
        if (receive.isDone() && receive.isCancelled()) {
          throw interruptOrFailure;
        }
      }
    }
    Sends.finish(at, receive);
  }
}
