package org.gamelan.window.active;

import org.gamelan.cursor.DatatypeCodec;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.messaging.Context;
import org.gamelan.os.Raw;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.Predefined;
import org.gamelan.reduction.kernel.Reducer;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.Cells;
import org.jspecify.annotations.Nullable;

/** Turns accesses to one target into orders. Not thread-safe. */
final class Orders {
  private static final int SUM = Predefined.SUM.code();
  private static final int NO_OP = Predefined.NO_OP.code();

  final Batch batch;

  private final PlainRuns runs = new PlainRuns();

  /** The datatypes that the target keeps for this origin, by slot. */
  private final @Nullable Layout[] defined = new Layout[Order.SLOTS];

  private int oldestSlot;

  Orders(Context context, int target, @Nullable Desk desk) {
    batch = new Batch(context, target, desk);
  }

  /** Returns the number of replies that the access will get. The origin's buffer is then free. */
  int add(Access access) {
    int type = basicType(access);
    long offset = access.offset();
    if (type >= 0) {
      offset = access.firstByte();
    } else {
      type = Order.FIRST_SLOT + slotOf(access.type());
    }
    return switch (access.kind()) {
      case PUT ->
          access.bytes() > Order.BATCH_BYTES
              ? inOneMessage(access, Order.head(Order.LONG_PUT, 0, type), offset)
              : inPieces(access, Order.head(Order.PUT, 0, type), offset, 1);
      case GET -> fetch(access, Order.head(Order.GET, 0, type), offset, 0);
      case ACCUMULATE -> update(access, Order.ACCUMULATE, type, offset);
      case GET_ACCUMULATE -> update(access, Order.GET_ACCUMULATE, type, offset);
      case COMPARE_AND_SWAP ->
          fetch(access, Order.head(Order.COMPARE_AND_SWAP, 0, type), offset, 2 * Long.BYTES);
    };
  }

  /** See {@link Channel#startPlain}. */
  boolean addPlain(
      Object memory, long from, int bytes, Datatype type, long offset, @Nullable Reducer reducer) {
    batch.reserve(bytes);
    if (!runs.copy(memory, from, batch.data(), bytes, true)) {
      return false;
    }
    int basic = basicOf(type);
    long head =
        reducer == null
            ? Order.head(Order.PUT, 0, basic)
            : Order.head(Order.ACCUMULATE, reducer.code(), basic);
    batch.add(head, false, bytes, offset, bytes);
    return true;
  }

  /** Orders a fetch-and-add on an int or a long. Its reply goes to that address. */
  void addFetchAndAdd(long delta, Datatype type, long offset, long result) {
    int bytes = (int) type.size();
    batch.reserve(bytes);
    Cells.store(batch.data(), type, delta);
    batch.nextReply().openNative(result, bytes);
    batch.add(Order.head(Order.GET_ACCUMULATE, SUM, basicOf(type)), false, bytes, offset, bytes);
    batch.expectReply(bytes);
  }

  /** Adds an order that has no data. */
  void add(int action, int operation, int type, long total) {
    batch.reserve(0);
    batch.add(Order.head(action, operation, type), false, 0, 0, total);
  }

  /** The ordinal of the basic type of which the target's items are one run, or else -1. */
  private static int basicType(Access access) {
    int basics = access.type().layout().shape().basics();
    boolean pairs = access.op() == Op.MINLOC || access.op() == Op.MAXLOC;
    return access.isContiguous() && Integer.bitCount(basics) == 1 && !pairs
        ? basicOf(access.type())
        : -1;
  }

  private static int basicOf(Datatype uniform) {
    return Integer.numberOfTrailingZeros(uniform.layout().shape().basics());
  }

  private int slotOf(Datatype type) {
    for (int slot = 0; slot < Order.SLOTS; slot++) {
      if (defined[slot] == type.layout()) {
        return slot;
      }
    }
    int slot = oldestSlot;
    oldestSlot = (slot + 1) % Order.SLOTS;
    byte[] encoded = DatatypeCodec.encode(type);
    add(Order.DEFINE, 0, Order.FIRST_SLOT + slot, encoded.length);
    batch.dispatchBeforeData().open(encoded, false);
    batch.sendData();
    defined[slot] = type.layout();
    return slot;
  }

  private int inOneMessage(Access access, long head, long offset) {
    batch.reserve(0);
    batch.add(head, false, 0, offset, access.bytes());
    access.openOrigin(batch.dispatchBeforeData());
    batch.sendData();
    return 0;
  }

  private int fetch(Access access, long head, long offset, int length) {
    batch.reserve(length);
    if (length > 0) {
      Raw.setLong(batch.data(), access.expected());
      access.origin.pack(batch.data() + Long.BYTES, (int) access.sent());
    }
    access.openResult(batch.nextReply());
    batch.add(head, false, length, offset, access.bytes());
    batch.expectReply(access.bytes());
    return 1;
  }

  private int update(Access access, int action, int type, long offset) {
    Reducer reducer = access.reducer();
    return action == Order.ACCUMULATE
            && access.bytes() > Order.BATCH_BYTES
            && LongData.suits(reducer)
        ? inOneMessage(access, Order.head(Order.LONG_ACCUMULATE, reducer.code(), type), offset)
        : inPieces(access, Order.head(action, reducer.code(), type), offset, reducer.unit());
  }

  /** No piece splits a unit. Beyond the origin's data, a piece only fetches. */
  private int inPieces(Access access, long head, long offset, int unit) {
    int replies = 0;
    for (long done = 0; done < access.bytes(); ) {
      boolean sends = done < access.sent();
      long left = (sends ? access.sent() : access.bytes()) - done;
      int length = batch.reserve((int) Math.min(left, Order.BATCH_BYTES));
      if (length < left) {
        length -= length % (Long.BYTES * unit);
      }
      if (sends) {
        access.origin.pack(batch.data(), length);
      }
      if (access.kind().fetches()) {
        access.openResult(batch.nextReply());
        batch.nextReply().narrow(done, length);
      }
      long pieceHead = sends ? head : Order.head(Order.action(head), NO_OP, Order.type(head));
      batch.add(pieceHead, done > 0, length, offset, access.bytes());
      if (access.kind().fetches()) {
        batch.expectReply(length);
        replies++;
      }
      done += length;
    }
    return replies;
  }
}
