package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.wire.Lookout;

/** Watches the connections while nobody polls. Otherwise every packet would wake it. */
final class SocketLookout extends Lookout {
  private final Selector selector;
  private volatile boolean selecting;
  private volatile boolean insisting;

  SocketLookout(Doorbell doorbell) throws IOException {
    super(doorbell);
    this.selector = Selector.open();
  }

  void watch(SocketChannel channel, TcpLink link) throws IOException {
    channel.register(selector, SelectionKey.OP_READ, link);
    notice();
  }

  /** Says that somebody is at work on the links, and may leave something behind. */
  void notice() {
    if (selecting) {
      selecting = false;
      selector.wakeup();
    }
  }

  /** Has the doorbell rung, again and again, until a poll {@link #heeds} it. */
  void insist() {
    insisting = true;
    selector.wakeup();
    super.takeOver();
  }

  boolean heeds() {
    boolean insisted = insisting;
    if (insisted) {
      insisting = false;
    }
    return insisted;
  }

  @Override
  public void takeOver() {
    if (!selecting) {
      super.takeOver();
    }
  }

  @Override
  protected void stopLooking() {
    selector.wakeup();
  }

  @Override
  public void stop() {
    super.stop();
    Sockets.close(selector);
  }

  /** Returns false if it was {@link #notice} that ended the wait. */
  @Override
  protected boolean findsWork() {
    selecting = true;
    try {
      boolean unread = insisting;
      for (SelectionKey key : selector.keys()) {
        unread |= lookAt(key);
      }
      return unread || selector.select(_ -> {}) > 0 || insisting;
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
