package org.gamelan.window.active;

import java.lang.ref.Reference;
import java.util.concurrent.locks.ReentrantLock;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Receive;
import org.gamelan.window.access.Access;
import org.jspecify.annotations.Nullable;

/**
 * An origin's way to one target's {@link Server}. Short accesses wait in a batch, and travel with
 * the flush that follows them. Thread-safe.
 */
public final class Channel {
  private final Context context;
  private final int target;
  private final ReentrantLock lock = new ReentrantLock();
  private volatile @Nullable Orders orders;

  public Channel(Context context, int target) {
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
        own.batch.awaitReplies();
      } else if (tracked) {
        return own.batch.watchLastReply();
      }
      return null;
    } finally {
      leave(own);
    }
  }

  /** Starts a {@link #flush}, so that several targets can work at once. */
  public void startFlush() {
    settle(true, false);
  }

  /** Returns when every access so far is done at the target. */
  public void flush() {
    settle(true, true);
  }

  /** Returns when every access so far has filled its buffer. */
  public void flushLocal() {
    settle(false, true);
  }

  private void settle(boolean confirm, boolean await) {
    if (orders == null) {
      return;
    }
    Orders own = enter();
    try {
      if (confirm) {
        own.batch.askForConfirmation();
      }
      if (await) {
        own.batch.awaitReplies();
      }
    } finally {
      leave(own);
    }
  }

  /** Has the target take its lock for this origin. Other threads use the channel meanwhile. */
  public void lock(boolean exclusive) {
    order(Order.LOCK, exclusive);
    startFlush();
    var grant = new Receive();
    grant.cursor.open(null, true);
    context.engine().start(grant.from(context, target, Tags.granted(exclusive)));
    new Patience(context, target).await(grant);
  }

  /** Completes the accesses so far, and has the target release its lock. */
  public void unlock(boolean exclusive) {
    try {
      flushLocal();
    } finally {
      order(Order.UNLOCK, exclusive);
      flush();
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
      own = new Orders(context, target);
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
