package org.gamelan.window.active;

import java.lang.ref.Reference;
import java.util.concurrent.locks.ReentrantLock;
import org.gamelan.datatype.Datatype;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.reduction.kernel.Reducer;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.Cells;
import org.jspecify.annotations.Nullable;

/**
 * An origin's way to one target's {@link Server}. Short accesses wait in a batch, and travel with
 * the flush that follows them. Thread-safe.
 */
public final class Channel {
  private final Context context;
  private final int target;
  private final @Nullable Desk desk;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable Orders orders;

  /** Only a target of this host has a desk, and its lock is then taken with no order. */
  public Channel(Context context, int target, @Nullable Desk desk) {
    this.desk = desk;
    this.context = context;
    this.target = target;
  }

  /**
   * Starts an access. Its origin's buffer is free on return.
   *
   * @param tracked whether a request will stand for it
   * @return what that request must wait for, if anything
   */
  public @Nullable Operation start(Access access, boolean tracked) {
    Orders own = enter();
    try {
      int replies = own.add(access);
      if (replies == 0) {
        return null;
      } else if (access.result.owner() != null || (tracked && replies > 1)) {
        // The flush may come from another thread, which could not fill confined memory.
        own.batch.settle(false);
      } else if (tracked) {
        return own.batch.watchLastReply();
      }
      return null;
    } finally {
      leave(own);
    }
  }

  /**
   * Starts a put, or with a reducer an accumulate, of elements that {@link PlainRuns} takes, from a
   * byte offset in its memory to one in the window. Returns false where that copies nothing.
   */
  public boolean startPlain(
      Object memory, long from, int bytes, Datatype type, long offset, @Nullable Reducer reducer) {
    Orders own = enter();
    try {
      return own.addPlain(memory, from, bytes, type, offset, reducer);
    } finally {
      leave(own);
    }
  }

  /** Adds to the int or long at a byte offset, and returns what it held. */
  public long fetchAndAdd(long delta, Datatype type, long offset) {
    Orders own = enter();
    try {
      own.addFetchAndAdd(delta, type, offset, own.batch.cell());
      own.batch.settle(false);
      return Cells.load(own.batch.cell(), type);
    } finally {
      leave(own);
    }
  }

  /** Starts a {@link #flush}, so that several targets can work at once. */
  public void startFlush(boolean atTarget) {
    settle(atTarget, false);
  }

  /** Returns when every access so far has filled its buffer, and if asked is done at the target. */
  public void flush(boolean atTarget) {
    settle(atTarget, true);
  }

  private void settle(boolean atTarget, boolean await) {
    if (orders == null) {
      return;
    }
    Orders own = enter();
    try {
      if (await) {
        own.batch.settle(atTarget);
      } else {
        own.batch.askForReplies(atTarget);
      }
    } finally {
      leave(own);
    }
  }

  /** Sends the accesses so far with the mark of a {@link RollCall}. */
  public void mark(boolean closing) {
    Orders own = enter();
    try {
      own.batch.mark(Order.mark(closing));
    } finally {
      leave(own);
    }
  }

  /** Has the target take its lock for this origin. Other threads use the channel meanwhile. */
  public void lock(boolean exclusive) {
    order(Order.LOCK, exclusive);
    startFlush(true);
    var grant = new Receive();
    grant.cursor.open(null, true);
    context.engine().start(grant.from(context, target, Tags.granted(exclusive)));
    new Patience(context, target).await(grant);
  }

  /** Completes the accesses so far, and has the target release its lock. */
  public void unlock(boolean exclusive) {
    try {
      flush(false);
    } finally {
      order(Order.UNLOCK, exclusive);
      flush(true);
    }
  }

  private void order(int action, boolean exclusive) {
    Orders own = enter();
    try {
      own.add(action, exclusive ? 1 : 0, 0, 0);
    } finally {
      leave(own);
    }
  }

  private Orders enter() {
    Orders own = orders;
    if (own == null) {
      own = createOrders();
    }
    lock.lock();
    return own;
  }

  private synchronized Orders createOrders() {
    Orders own = orders;
    if (own == null) {
      own = new Orders(context, target, desk);
      orders = own;
    }
    return own;
  }

  private void leave(Orders own) {
    // The batch's memory is used by its address.
    Reference.reachabilityFence(own);
    lock.unlock();
  }
}
