package org.gamelan.endpoint;

import java.util.ArrayDeque;
import org.gamelan.codec.Habit;
import org.gamelan.codec.SpareBytes;
import org.gamelan.cursor.Cursor;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.request.Request;
import org.jspecify.annotations.Nullable;

/** What one thread reuses from call to call, so that blocking calls allocate nothing. */
final class Scratch {
  private static final int MOST_SPARES = 8192;

  final Thread thread = Thread.currentThread();
  final SpareBytes spareBytes = new SpareBytes();
  final Habit objectHabit = new Habit();
  Send send = new Send();
  Receive receive = new Receive();

  private final ArrayDeque<Send> spareSends = new ArrayDeque<>(0);
  private final ArrayDeque<Receive> spareReceives = new ArrayDeque<>(0);
  private boolean borrowed;
  private @Nullable PendingReceives pending;

  /** A callback that runs during a call may make a call of its own. */
  Scratch borrow() {
    if (borrowed) {
      return new Scratch();
    }
    borrowed = true;
    return this;
  }

  /** Lets go of the user's memory. An operation that is still going is left to itself. */
  void releaseSend() {
    if (send.isDone()) {
      send.cursor.close();
    } else {
      send = new Send();
    }
    borrowed = false;
  }

  void releaseReceive() {
    if (receive.isDone()) {
      receive.cursor.close();
    } else {
      receive = new Receive();
    }
    borrowed = false;
  }

  /** Throws if one of this thread's pending receives will write to an open buffer. */
  void refusePending(Cursor buffer) {
    if (pending != null) {
      refusePending(buffer.runAddress(), buffer.size());
    }
  }

  /** The same for a run of memory. Its address is 0 unless it is native. */
  void refusePending(long address, long bytes) {
    if (pending != null && address != 0) {
      pending.refuse(address, bytes);
    }
  }

  /** Notes that a request's receive, which has started, has that buffer. */
  void addPending(Cursor buffer, Request request, int source, int tag) {
    addPending(buffer.runAddress(), buffer.size(), request, source, tag);
  }

  void addPending(long address, long bytes, Request request, int source, int tag) {
    if (address != 0 && request.holdsBuffer()) {
      if (pending == null) {
        pending = new PendingReceives();
      }
      pending.add(address, bytes, request, source, tag);
    }
  }

  /** Gives the send to a request. */
  Send surrenderSend() {
    Send taken = send;
    send = spareSends.isEmpty() ? new Send() : spareSends.pop();
    return taken;
  }

  /** A receive for a request. */
  Receive spareReceive() {
    return spareReceives.isEmpty() ? new Receive() : spareReceives.pop();
  }

  /** Takes back the operation of a request that has been completed. */
  void recycle(Operation done) {
    if (done instanceof Receive spare && spareReceives.size() < MOST_SPARES) {
      spare.cursor.close();
      spareReceives.push(spare);
    } else if (done instanceof Send spare && spareSends.size() < MOST_SPARES) {
      spare.cursor.close();
      spareSends.push(spare);
    }
  }
}
