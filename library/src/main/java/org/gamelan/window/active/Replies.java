package org.gamelan.window.active;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Send;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/** A server's messages to origins. It never waits for them, and reuses those that have gone. */
final class Replies {
  private static final class Outgoing {
    final Send send = new Send();
    @Nullable MemorySegment stage;
    long stageAddress;
  }

  private final Context context;
  private final Engine engine;
  private final ArrayDeque<Outgoing> underWay = new ArrayDeque<>();
  private Outgoing next = new Outgoing();

  Replies(Context context) {
    this.context = context;
    this.engine = context.engine();
  }

  /** The data of the next reply, to be opened. */
  Cursor cursor() {
    return next.send.cursor;
  }

  /** Opens the next reply on room for so many bytes, at most a batch's, and returns its address. */
  long stage(long bytes) {
    if (next.stage == null) {
      next.stage = Arena.ofAuto().allocate(Order.BATCH_BYTES, Raw.CACHE_LINE);
      next.stageAddress = next.stage.address();
    }
    cursor().openNative(next.stageAddress, bytes);

    return next.stageAddress;
  }

  void send(int origin, int detail) {
    Send send = next.send;
    send.cursor.seek(0);
    if (!context.atOnce().send(send.cursor, context, origin, Tags.REPLY, detail)) {
      if (next.stage != null && send.cursor.nativeAddress() == next.stageAddress) {
        // A send that outlives the window is still reachable from the engine, and its stage from
        // it.
        send.cursor.open(next.stage, send.cursor.size(), Datatype.BYTE, false);
      }
      engine.start(send.to(context, origin, Tags.REPLY).detail(detail));
      if (!send.isDone()) {
        underWay.add(next);
        next = underWay.getFirst().send.isDone() ? underWay.removeFirst() : new Outgoing();
      }
    }
    cursor().close();
  }
}
