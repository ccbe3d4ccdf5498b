package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.gamelan.transport.Losses;
import org.gamelan.transport.tcp.Handshake.Purpose;
import org.gamelan.transport.wire.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * Sees to it that two processes have one connection, whoever calls first: if both call at once, the
 * call of the lower one stands. Thread-safe.
 */
final class Switchboard implements Admission {
  private static final int MOST_CALLS_AT_ONCE = 32;

  /** A new connection for the polling thread, or none if the process has finalized. */
  record News(long process, @Nullable SocketChannel channel) {}

  private final long self;
  private final Dialer dialer;
  private final SocketLookout lookout;
  private final Losses losses;
  private final Map<Long, String> cards = new ConcurrentHashMap<>();
  private final Queue<News> news = new ConcurrentLinkedQueue<>();
  private final Set<Long> calling = new HashSet<>();
  private final Map<Long, Integer> connections = new HashMap<>();
  private final ThreadPoolExecutor callers =
      new ThreadPoolExecutor(
          MOST_CALLS_AT_ONCE,
          MOST_CALLS_AT_ONCE,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          call -> Daemons.unstarted("dialer", call));
  private boolean admitting = true;
  private boolean stopped;

  Switchboard(long self, Dialer dialer, SocketLookout lookout, Losses losses) {
    this.self = self;
    this.dialer = dialer;
    this.lookout = lookout;
    this.losses = losses;
    callers.allowCoreThreadTimeOut(true);
  }

  /** Most cards are never needed, so they stay text. */
  void introduce(long process, String card) {
    cards.put(process, card);
  }

  synchronized void forget(long process) {
    cards.remove(process);
    calling.remove(process);
  }

  @Nullable String cardOf(long process) {
    return cards.get(process);
  }

  /** The process and its host, as errors name them. */
  String describe(long process) {
    String card = cards.get(process);
    return TcpErrors.process(self, process, card == null ? "" : Card.parse(card).hostName());
  }

  /** Calls the process, unless there is a connection or will be one. */
  synchronized void connect(long process) {
    String card = cards.get(process);
    if (card != null && !stopped && !connections.containsKey(process) && calling.add(process)) {
      callers.execute(() -> call(process, Card.parse(card)));
    }
  }

  private void call(long process, Card card) {
    try {
      Dialer.Outcome outcome = dialer.call(card, Purpose.FRAMES, () -> isStillWanted(process));
      if (outcome instanceof Dialer.Connected(SocketChannel channel)) {
        synchronized (this) {
          calling.remove(process);
          connections.merge(process, 1, Integer::sum);
        }
        handOver(process, channel);
      } else if (outcome instanceof Dialer.Refused) {
        losses.awaitWordOf(process);
        synchronized (this) {
          calling.remove(process);
        }
        hasFinalized(process);
      } else if (outcome instanceof Dialer.Unreachable(String attempts)) {
        losses.hostLost(process, TcpErrors.unreachable(describe(process), attempts));
      }
    } catch (InterruptedException stopping) {
      // Nobody needs the connection now.
    }
  }

  private synchronized boolean isStillWanted(long process) {
    if (connections.containsKey(process)) {
      calling.remove(process);
    }
    return calling.contains(process);
  }

  @Override
  public synchronized boolean admit(long process) {
    if (!admitting
        || connections.containsKey(process)
        || (calling.contains(process) && self < process)) {
      return false;
    }
    connections.put(process, 1);
    return true;
  }

  @Override
  public synchronized void closed(long process) {
    connections.computeIfPresent(process, (_, count) -> count == 1 ? null : count - 1);
  }

  @Override
  public synchronized void handOver(long process, SocketChannel channel) {
    if (stopped) {
      Sockets.close(channel);
    } else {
      tell(new News(process, channel));
    }
  }

  void hasFinalized(long process) {
    tell(new News(process, null));
  }

  private void tell(News item) {
    news.add(item);
    lookout.insist();
  }

  @Nullable News nextNews() {
    return news.poll();
  }

  @Override
  public void cannotAccept(IOException cause) {
    losses.hostLost(self, TcpErrors.broken(cause).explanation());
  }

  /** How many connections there are, with those that the polling thread has yet to take. */
  synchronized int connectionCount() {
    return connections.size();
  }

  /** If the polling thread has all connections, that many, no more are let in. */
  synchronized boolean stopAdmittingAt(int known) {
    admitting = connections.size() != known || !news.isEmpty();
    return !admitting;
  }

  synchronized void stop() {
    stopped = true;
    callers.shutdownNow();
    for (News item = news.poll(); item != null; item = news.poll()) {
      if (item.channel != null) {
        Sockets.close(item.channel);
      }
    }
  }
}
