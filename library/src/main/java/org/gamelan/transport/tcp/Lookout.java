package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.transport.Doorbell;

/**
 * The thread that rings the doorbell when a connection needs attention and nobody polls. While
 * somebody does, it keeps away from the sockets: every packet would wake it.
 */
final class Lookout implements Runnable {
  private static final long TICK_NANOS = 1_000_000;

  private final Doorbell doorbell;
  private final Selector selector;
  private final Thread thread = Sockets.daemon("lookout", this);
  private volatile boolean selecting;
  private volatile boolean stopped;

  /** Counted without synchronization: only a change matters. */
  private int polls;

  Lookout(Doorbell doorbell) throws IOException {
    this.doorbell = doorbell;
    this.selector = Selector.open();
  }

  void start() {
    thread.start();
  }

  void watch(SocketChannel channel, TcpLink link) throws IOException {
    channel.register(selector, SelectionKey.OP_READ, link);
    notice();
  }

  void countPoll() {
    polls++;
  }

  /** Says that somebody is at work on the links, and may leave something behind. */
  void notice() {
    if (selecting) {
      selecting = false;
      selector.wakeup();
    }
  }

  /** The polling has ended, so there is no need to wait for the tick. */
  void takeOver() {
    if (!selecting) {
      LockSupport.unpark(thread);
    }
  }

  void stop() {
    stopped = true;
    selector.wakeup();
    LockSupport.unpark(thread);
    Sockets.awaitEnd(thread);
    Sockets.close(selector);
  }

  @Override
  public void run() {
    int pollsSeen = polls;
    while (!stopped) {
      boolean unattended = polls == pollsSeen;
      pollsSeen = polls;
      if ((unattended || doorbell.isAsleep()) && awaitWork()) {
        if (doorbell.isAsleep()) {
          doorbell.announce();
        } else if (polls == pollsSeen) {
          doorbell.ring();
        }
      }
      LockSupport.parkNanos(TICK_NANOS);
    }
  }

  /** Returns false if it was {@link #notice} that ended the wait. */
  private boolean awaitWork() {
    selecting = true;
    try {
      boolean unread = false;
      for (SelectionKey key : selector.keys()) {
        unread |= lookAt(key);
      }
      return unread || selector.select(_ -> {}) > 0;
    } catch (IOException e) {
      return true;
    } finally {
      selecting = false;
    }
  }

  private static boolean lookAt(SelectionKey key) {
    var link = (TcpLink) key.attachment();
    try {
      key.interestOps(SelectionKey.OP_READ | (link.hasUnsent ? SelectionKey.OP_WRITE : 0));
    } catch (CancelledKeyException closed) {
      return false;
    }
    return link.hasUnread;
  }
}
