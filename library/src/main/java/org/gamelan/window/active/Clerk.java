package org.gamelan.window.active;

import java.util.List;
import org.gamelan.cursor.Cursor;
import org.gamelan.cursor.DatatypeCodec;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.gamelan.os.Raw;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.Reducer;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Exposure;
import org.gamelan.window.access.Updates;
import org.jspecify.annotations.Nullable;

/** Carries out the orders of a batch. An error goes to its origin with the next reply. */
final class Clerk {
  private static final List<Basic> BASICS = List.of(Basic.values());

  /** What is remembered of one origin from batch to batch. */
  private static final class Origin {
    final int rank;
    final Datatype[] types = new Datatype[Order.SLOTS];
    long position;
    @Nullable MpiException fault;

    Origin(int rank) {
      this.rank = rank;
    }

    void note(MpiException error) {
      fault = fault == null ? error : fault;
    }
  }

  /** For the message that follows a batch. */
  private final LongData data;

  private final Context context;
  private final Exposure exposure;
  private final Control control;
  private final Replies replies;
  private final @Nullable Origin[] origins;
  private final Cursor sent = new Cursor();
  private final Cursor there = new Cursor();
  private final Cursor fetched = new Cursor();

  private Origin origin = new Origin(Ranks.PROC_NULL);
  private byte @Nullable [] encodedType;
  private int slot;

  // Where the batch lies and how long it is, if it is no message.
  private @Nullable Desk desk;
  private long deskBytes;

  Clerk(Context context, Exposure exposure, Control control, LongData data) {
    this(context, exposure, control, data, new Origin[context.size()]);
  }

  private Clerk(
      Context context,
      Exposure exposure,
      Control control,
      LongData data,
      @Nullable Origin[] origins) {
    this.data = data;
    this.context = context;
    this.exposure = exposure;
    this.control = control;
    this.replies = new Replies(context);
    this.origins = origins;
  }

  /** A clerk for {@link #serveAt} alone. It may work beside this one, but for another origin. */
  Clerk colleague() {
    return new Clerk(context, exposure, control, data, origins);
  }

  /** Carries out short accesses, and leaves any reply at the desk. Returns false after an error. */
  boolean serveAt(Desk at, int source, long bytes) {
    desk = at;
    deskBytes = bytes;
    serve(source, at.orders(bytes), bytes);
    return origin.fault == null;
  }

  /** Returns whether a message follows, for which {@link #data} is then open. */
  boolean serve(int source, long address, long bytes) {
    if (origin.rank != source) {
      Origin known = origins[source];
      origin = known == null ? new Origin(source) : known;
      origins[source] = origin;
    }
    int action = Order.PUT;
    for (long at = address; at < address + bytes; ) {
      long head = Raw.getLong(at);
      action = Order.action(head);
      try {
        carryOut(head, at);
      } catch (MpiException e) {
        origin.note(e);
        room(0);
      }
      if (desk == null && Order.fetches(action)) {
        reply();
      }
      at += Order.footprint(Order.length(head));
    }
    there.close();
    return action == Order.LONG_PUT || action == Order.LONG_ACCUMULATE || action == Order.DEFINE;
  }

  private void carryOut(long head, long at) {
    int length = Order.length(head);
    long payload = at + Order.HEADER;
    switch (Order.action(head)) {
      case Order.PUT -> openPiece(head, at).unpack(payload, length);
      case Order.LONG_PUT -> openData(head, at);
      case Order.LONG_ACCUMULATE -> data.reducer = op(head).reducer(openData(head, at).type());
      case Order.GET -> get(head, at);
      case Order.ACCUMULATE -> accumulate(head, at, null);
      case Order.GET_ACCUMULATE -> accumulate(head, at, fetched(length));
      case Order.COMPARE_AND_SWAP -> {
        open(there, head, at);
        sent.openNative(payload + Long.BYTES, there.size());
        Updates.compareAndSwap(
            control, sent, Raw.getLong(payload), there, fetched(there.size()), payload);
      }
      case Order.DEFINE -> {
        slot = Order.type(head) - Order.FIRST_SLOT;
        encodedType = new byte[(int) Order.total(at)];
        data.cursor.open(encodedType, true);
      }
      case Order.LOCK -> lock(origin.rank, Order.operation(head) == 1);
      default -> control.unlock(Order.operation(head) == 1);
    }
  }

  private Cursor openData(long head, long at) {
    data.cursor.open(null, true); // so that refused data is dropped
    open(data.cursor, head, at);
    return data.cursor;
  }

  private static Op op(long head) {
    return Op.ofCode(Order.operation(head));
  }

  /** A short reply is copied first: its send could otherwise fail without the origin's hearing. */
  private void get(long head, long at) {
    long bytes = Order.total(at);
    if (bytes > Order.BATCH_BYTES) {
      open(replies.cursor(), head, at);
    } else {
      open(there, head, at);
      there.pack(room(bytes), (int) bytes);
    }
  }

  /** Where the data of the next reply goes. */
  private long room(long bytes) {
    return desk == null ? replies.stage(bytes) : desk.reply(deskBytes, bytes);
  }

  private Cursor fetched(long bytes) {
    fetched.openNative(room(bytes), bytes);
    return fetched;
  }

  private void accumulate(long head, long at, @Nullable Cursor result) {
    int length = Order.length(head);
    Op op = op(head);
    Reducer reducer = op.reducer(openPiece(head, at).type());
    sent.openNative(at + Order.HEADER, length);
    Updates.accumulate(control, reducer, sent, op == Op.NO_OP ? 0 : length, there, result, length);
  }

  private Cursor openPiece(long head, long at) {
    long position = Order.continues(head) ? origin.position : 0;
    origin.position = position + Order.length(head);
    open(there, head, at);
    there.seek(position);
    return there;
  }

  private void open(Cursor cursor, long head, long at) {
    int code = Order.type(head);
    Datatype type =
        code < Order.FIRST_SLOT
            ? Datatype.of(BASICS.get(code))
            : origin.types[code - Order.FIRST_SLOT];
    exposure.open(cursor, Order.offset(at), Math.ceilDiv(Order.total(at), type.size()), type);
  }

  /** The server goes on while the lock is waited for, and any thread may then grant it. */
  private void lock(int rank, boolean exclusive) {
    Engine engine = context.engine();
    Task wait = control.waitForLock(exclusive, () -> null);
    Runnable grant =
        () -> {
          if (engine.stoppedBy() == null) {
            var send = new Send();
            send.cursor.open(null, false);
            engine.start(send.to(context, rank, Tags.granted(exclusive)));
          }
        };
    engine.start(wait);
    engine.whenDone(wait, grant, !wait.isDone());
  }

  void dataArrived() {
    MpiException failure = data.failure();
    if (failure != null) {
      origin.note(failure);
    } else if (encodedType != null) {
      origin.types[slot] = DatatypeCodec.decode(encodedType);
    }
    encodedType = null;
    data.reducer = null;
    data.cursor.close();
  }

  /** Tells the origin that all its orders so far are done. */
  void confirm() {
    replies.cursor().openNative(0, 0);
    reply();
  }

  private void reply() {
    MpiException fault = origin.fault;
    origin.fault = null;
    replies.send(origin.rank, fault == null ? 0 : Fault.send(context, origin.rank, fault));
  }
}
