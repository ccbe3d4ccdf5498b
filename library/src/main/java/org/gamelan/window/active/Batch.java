package org.gamelan.window.active;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/** The orders that wait to go to one target, and the replies that are owed. Not thread-safe. */
final class Batch {
  /** More fetches than this wait for the earlier ones, which bounds the memory of both sides. */
  private static final int MOST_REPLIES = 256;

  /** A receive that is reused, unless a request watches it. */
  private static final class Reply extends Receive {
    boolean watched;
  }

  private final Context context;
  private final Engine engine;
  private final int target;
  private final Patience patience;
  private final @Nullable Desk desk;
  private final MemorySegment buffer =
      Arena.ofAuto().allocate(Order.BATCH_BYTES + Long.BYTES, Raw.CACHE_LINE);
  private final long address = buffer.address();
  private final Send send = new Send();

  /** The first {@code posted} have been started, and the first {@code owed} have been ordered. */
  private final @Nullable Reply[] replies = new Reply[MOST_REPLIES + 1];

  private int posted;
  private int owed;
  private int used;
  private int rollCalls;

  /** Whether some order has no reply, of its own or of a later one, to show that it is done. */
  private boolean unconfirmed;

  /** Whether some order that has been sent may not be done yet. */
  private boolean inFlight;

  /** The length of the last reply that has been ordered. */
  private long replyBytes;

  /** Trades places with the first reply while that is at the desk. */
  private Reply atDesk = new Reply();

  Batch(Context context, int target, @Nullable Desk desk) {
    this.desk = desk;
    this.context = context;
    this.engine = context.engine();
    this.target = target;
    this.patience = new Patience(context, target);
  }

  /** Makes room for an order, and returns how many bytes of data it may have. */
  int reserve(int wanted) {
    if (owed >= MOST_REPLIES) {
      awaitReplies();
    } else if (used > 0 && used + Order.footprint(wanted) > Order.BATCH_BYTES) {
      dispatch();
    }
    return Math.min(wanted, Order.BATCH_BYTES - Order.HEADER);
  }

  /** Where the data of the reserved order goes. */
  long data() {
    return address + used + Order.HEADER;
  }

  /** A word for a reply that is awaited at once. */
  long cell() {
    return address + Order.BATCH_BYTES;
  }

  /** Adds the reserved order, whose data is in place. */
  void add(long head, boolean continues, int length, long offset, long total) {
    Order.write(address + used, head, continues, length, offset, total);
    used += Order.footprint(length);
    unconfirmed = true;
  }

  /** Where the next reply goes. Open it, add the order, and call {@link #expectReply}. */
  Cursor nextReply() {
    Reply reply = replies[owed];
    if (reply == null) {
      reply = new Reply();
      replies[owed] = reply;
    }
    return reply.cursor;
  }

  void expectReply(long bytes) {
    replyBytes = bytes;
    owed++;
    unconfirmed = false;
  }

  /** Sends what waits, and returns a started task that ends with the last reply. */
  Task watchLastReply() {
    dispatch();
    Reply last = reply(owed - 1);
    last.watched = true;
    var fetch = new Fetch(context, target, last);
    engine.start(fetch);
    return fetch;
  }

  /** Sends what waits, and gives the cursor of the message that its last order announces. */
  Cursor dispatchBeforeData() {
    dispatch();
    return send.cursor;
  }

  /** Sends that message, and returns when its memory is free again. */
  void sendData() {
    complete(send.to(context, target, Tags.DATA));
  }

  /** Sends what a reply is owed for; or all that waits, so that the last reply will confirm it. */
  void askForReplies(boolean confirming) {
    if (confirming && unconfirmed) {
      askForConfirmation(Order.CONFIRM);
    } else if (posted < owed) {
      transmit(0);
    }
  }

  private void askForConfirmation(int detail) {
    nextReply().openNative(0, 0);
    expectReply(0);
    transmit(detail);
  }

  /** Does what {@link #askForReplies} begins, and throws the first error that any reply brings. */
  void settle(boolean confirming) {
    if (desk != null
        && !inFlight
        && (confirming ? used > 0 && owed <= 1 : owed == 1)
        && Desk.holds(used, owed * replyBytes)
        && desk.isOpen()) {
      settleAt(desk);
    } else {
      askForReplies(confirming);
      awaitReplies();
    }
  }

  private void settleAt(Desk desk) {
    int orderBytes = used;
    long fetched = owed * replyBytes;
    Copy.plain(Raw.ALL, address, Raw.ALL, desk.orders(orderBytes), orderBytes);
    desk.setStateRelease(orderBytes);
    used = 0;
    unconfirmed = false;
    if (owed == 1) {
      Reply first = reply(0);
      replies[0] = atDesk;
      atDesk = first;
      owed = 0;
    }
    try {
      if (!desk.isAnsweredSoon(engine)) {
        askForConfirmation(Order.REMIND);
        awaitReplies();
      }
      if (fetched > 0) {
        atDesk.cursor.unpack(desk.reply(orderBytes, fetched), (int) fetched);
      }
    } finally {
      atDesk.cursor.close();
    }
  }

  /** Sends what waits as the last batch of its epoch, which nothing will confirm. */
  void mark(int mark) {
    transmit(mark);
    rollCalls++;
    unconfirmed = true;
  }

  /** Waits for every reply, and then throws the first error that any brought. */
  private void awaitReplies() {
    if (posted < owed) {
      transmit(0);
      if (owed == 1
          && context
              .atOnce()
              .receive(reply(0).from(context, target, Tags.REPLY).attended(true), context)) {
        posted = 1;
      }
      postReceives();
    }
    MpiException first = null;
    for (int i = 0; i < owed; i++) {
      try {
        collect(i);
      } catch (MpiException e) {
        first = first == null ? e : first;
      }
    }
    owed = 0;
    posted = 0;
    inFlight &= unconfirmed || first != null;
    if (first != null) {
      throw first;
    }
  }

  private void collect(int index) {
    Reply reply = reply(index);
    try {
      patience.await(reply);
    } finally {
      if (reply.watched || !reply.isDone()) {
        replies[index] = null;
      } else {
        reply.cursor.close();
      }
    }
    if (reply.detail() != 0) {
      throw Fault.receive(context, target, reply.detail(), patience);
    }
  }

  /** The receives are posted after the orders have gone, while the target works on them. */
  private void dispatch() {
    transmit(0);
    postReceives();
  }

  private void transmit(int detail) {
    int bytes = used;
    used = 0;
    if (bytes > 0 || detail != 0) {
      inFlight = true;
      int tag = Tags.batch(rollCalls);
      send.cursor.openNative(address, bytes);
      if (!context.atOnce().send(send.cursor, context, target, tag, detail)) {
        send.cursor.open(buffer, bytes, Datatype.BYTE, false);
        complete(send.to(context, target, tag).detail(detail));
      }
    }
  }

  private void postReceives() {
    while (posted < owed) {
      engine.start(reply(posted++).from(context, target, Tags.REPLY));
    }
  }

  private void complete(Send addressed) {
    engine.start(addressed.attended(true));
    patience.await(addressed);
    addressed.cursor.close();
  }

  private Reply reply(int index) {
    return Objects.requireNonNull(replies[index]);
  }
}
