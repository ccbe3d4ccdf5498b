package org.gamelan.endpoint;

import org.gamelan.cursor.Cursor;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Send;
import org.gamelan.os.CallLine;
import org.gamelan.pack.Packing;
import org.gamelan.request.PersistentRequest;
import org.gamelan.request.Request;
import org.gamelan.request.SendMode;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/** Sending in every mode: blocking, non-blocking and persistent. */
public final class Sends {
  private static final String CALL = "send";

  private Sends() {}

  /** With no type, the count and the type come from the buffer. */
  public static void send(
      Endpoint from,
      @Nullable Object buffer,
      long count,
      @Nullable Datatype type,
      int destination,
      int tag,
      SendMode mode) {
    if (mode != SendMode.STANDARD || !sendPlain(from, buffer, count, type, destination, tag)) {
      sendAny(from, buffer, count, type, destination, tag, mode);
    }
  }

  /**
   * Returns false, having done nothing, unless the message is short and plain and could go at once.
   */
  private static boolean sendPlain(
      Endpoint from,
      @Nullable Object buffer,
      long count,
      @Nullable Datatype type,
      int destination,
      int tag) {
    return (type == null && buffer instanceof Data data)
        ? sendRun(
            from,
            data.memory(),
            PlainRuns.offsetOf(data),
            data.count(),
            data.type(),
            destination,
            tag)
        : sendRun(from, buffer, 0, count, type, destination, tag);
  }

  private static boolean sendRun(
      Endpoint from,
      @Nullable Object buffer,
      long offset,
      long count,
      @Nullable Datatype type,
      int destination,
      int tag) {
    Datatype plain = PlainRuns.typeOf(buffer, type);
    if (buffer == null
        || plain == null
        || offset < 0
        || from.recordsLines
        || from.isTraced()
        || !from.isAddress(destination, tag)) {
      return false;
    }
    long bytes = PlainRuns.bytes(buffer, type != null, count, plain);
    return bytes > 0
        && bytes <= PlainRuns.MOST_BYTES
        && from.context()
            .atOnce()
            .sendPlain(buffer, offset, (int) bytes, plain, from.context(), destination, tag);
  }

  private static void sendAny(
      Endpoint from,
      @Nullable Object buffer,
      long count,
      @Nullable Datatype type,
      int destination,
      int tag,
      SendMode mode) {
    Scratch scratch = from.local().borrowScratch();
    try {
      Send send = scratch.send;
      if (from.checkDestination(destination, tag)) {
        open(send.cursor, buffer, count, type, false);
        try (var _ = from.begin(CallKind.SEND, CALL, destination, tag, send.cursor.size())) {
          if (start(from, send, destination, tag, mode, true)) {
            finish(from, send);
          }
        }
      }
    } catch (MpiException e) {
      throw from.report(CALL, e);
    } finally {
      scratch.releaseSend();
    }
  }

  public static Request start(
      Endpoint from, @Nullable Object buffer, int destination, int tag, SendMode mode) {
    return start(from, buffer, destination, tag, mode, false);
  }

  /**
   * Starts a send.
   *
   * @param frees whether the buffer, an array, may be changed at once: if the message has not left,
   *     the rest is sent from a copy
   */
  public static Request start(
      Endpoint from,
      @Nullable Object buffer,
      int destination,
      int tag,
      SendMode mode,
      boolean frees) {
    if (mode == SendMode.STANDARD && sendPlain(from, buffer, 0, null, destination, tag)) {
      return Request.finished(from, CALL, Status.EMPTY);
    }
    Scratch scratch = from.local().borrowScratch();
    try {
      Send send = scratch.send;
      if (from.checkDestination(destination, tag)) {
        send.cursor.open(buffer, false);
        if (start(from, send, destination, tag, mode, false)
            && (!send.isDone() || send.failure() != null)) {
          if (frees) {
            goOnFromCopy(from, send, buffer);
          }
          return new MessageRequest(from, CALL, scratch.surrenderSend());
        }
      }
      return Request.finished(from, CALL, Status.EMPTY);
    } catch (MpiException e) {
      throw from.report(CALL, e);
    } finally {
      scratch.releaseSend();
    }
  }

  private static void goOnFromCopy(Endpoint from, Send send, @Nullable Object buffer) {
    from.engine().replaceData(send, Packing.copyOf(buffer));
  }

  public static PersistentRequest prepare(
      Endpoint from, @Nullable Object buffer, int destination, int tag, SendMode mode) {
    try {
      if (!from.checkDestination(destination, tag)) {
        return new PersistentRequest(from, CALL, () -> null, Status.EMPTY);
      }
      var send = new Send();
      send.cursor.open(buffer, false);
      return new PersistentRequest(
          from,
          CALL,
          () -> {
            send.cursor.seek(0);
            return start(from, send, destination, tag, mode, false) ? send : null;
          },
          Status.EMPTY);
    } catch (MpiException e) {
      throw from.report(CALL, e);
    }
  }

  /** Returns whether the send is one to wait for: a buffered or a short one is not. */
  static boolean start(
      Endpoint from, Send send, int destination, int tag, SendMode mode, boolean attended) {
    if (mode == SendMode.BUFFERED) {
      from.sendBuffer().send(send.cursor, from, destination, tag);
      return false;
    }
    int detail = from.recordsLines ? Envelope.detailOf(CallLine.of(Thread.currentThread())) : 0;
    if (mode != SendMode.SYNCHRONOUS
        && from.context().atOnce().send(send.cursor, from.context(), destination, tag, detail)) {
      return false;
    }
    send.to(from.context(), destination, tag).synchronous(mode == SendMode.SYNCHRONOUS);
    from.engine().start(send.detail(detail).attended(attended));
    return true;
  }

  static void open(
      Cursor cursor,
      @Nullable Object buffer,
      long count,
      @Nullable Datatype type,
      boolean forWriting) {
    if (type == null) {
      cursor.open(buffer, forWriting);
    } else {
      cursor.open(buffer, count, type, forWriting);
    }
  }

  /** Waits for an operation, and throws if it failed. */
  static void finish(Endpoint endpoint, Operation operation) {
    if (!operation.isDone()) {
      endpoint.engine().await(operation);
    }
    MpiException failure = operation.failure();
    if (failure != null) {
      throw failure;
    }
  }
}
