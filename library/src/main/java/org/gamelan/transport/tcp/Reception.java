package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.gamelan.error.MpiException;
import org.gamelan.os.Os;
import org.jspecify.annotations.Nullable;

/**
 * The listener behind a port. It has a secret of its own, and keeps those who prove it waiting in
 * line. Thread-safe.
 */
public final class Reception {
  private final BlockingQueue<SocketChannel> line = new LinkedBlockingQueue<>();
  private final Doorman doorman;
  private final String card;
  private final AtomicReference<@Nullable IOException> failure = new AtomicReference<>();

  /**
   * Listens on loopback.
   *
   * @param outside whether for other machines too, if this one has a way to them
   */
  public Reception(boolean outside) {
    var addresses = new ArrayList<>(Interfaces.loopback());
    if (outside) {
      addresses.addAll(Interfaces.chosenIfAny());
    }
    try {
      doorman = new Doorman(Secret.fresh(), new Usher(), TcpNetwork.hostTimeout());
    } catch (IOException e) {
      throw TcpErrors.broken(e);
    }
    doorman.start();
    try {
      card = doorman.listen(addresses).text();
    } catch (MpiException e) {
      doorman.stop();
      throw e;
    }
  }

  /** One word that lets its holder {@link #call}. */
  public String card() {
    return card;
  }

  /**
   * Waits for the first caller who is still there.
   *
   * @param patience runs now and then, and throws to end the wait
   * @param lasting does the same once a caller has been invited
   */
  public Conversation next(Runnable patience, Runnable lasting) {
    while (true) {
      IOException cause = failure.getAndSet(null);
      if (cause != null) {
        throw TcpErrors.broken(cause);
      }
      try {
        SocketChannel caller = line.poll(Conversation.TICK_MILLIS, TimeUnit.MILLISECONDS);
        if (caller != null) {
          return Conversation.invite(caller, lasting);
        }
      } catch (IOException gaveUp) {
        continue;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      patience.run();
    }
  }

  /**
   * Calls a reception, and waits for its {@link #next}.
   *
   * @param isNear whether it is on this machine
   * @throws IOException saying why there is no answer
   * @throws IllegalArgumentException if that is no card
   */
  public static Conversation call(String card, boolean isNear, Runnable patience)
      throws IOException {
    Card way = reachable(card, isNear);
    if (way.addresses().isEmpty()) {
      throw new IOException(TcpErrors.forOneMachine(way.hostName()));
    }
    return Conversation.await(dial(way, patience), patience);
  }

  /** Whether one try shows that no caller from here will ever be let in. */
  public static boolean refuses(String card, boolean isNear) {
    Card way = reachable(card, isNear);
    if (way.addresses().isEmpty()) {
      // The machine has started anew since, or else the caller is to hear what is wrong.
      return way.hostName().equals(Os.CURRENT.hostName());
    }
    var untried = new AtomicBoolean(true);
    try {
      Dialer.Outcome outcome =
          new Dialer(0, TcpNetwork.hostTimeout())
              .call(way, Handshake.Purpose.WATCH, () -> untried.getAndSet(false));
      if (outcome instanceof Dialer.Connected(SocketChannel channel)) {
        Sockets.close(channel);
      }
      return outcome instanceof Dialer.Refused;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private static Card reachable(String card, boolean isNear) {
    Card whole = Card.parse(card);
    return new Card(
        whole.secret(),
        whole.hostName(),
        whole.addresses().stream()
            .filter(each -> each.getAddress().isLoopbackAddress() == isNear)
            .toList());
  }

  private static SocketChannel dial(Card card, Runnable patience) throws IOException {
    Duration limit = TcpNetwork.hostTimeout();
    long began = System.nanoTime();
    Dialer.Outcome outcome;
    try {
      outcome =
          new Dialer(0, limit)
              .call(
                  card,
                  Handshake.Purpose.FRAMES,
                  () -> {
                    patience.run();
                    return System.nanoTime() - began < limit.toNanos();
                  });
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      patience.run();
      throw new IOException("the thread was interrupted", e);
    }
    if (outcome instanceof Dialer.Connected(SocketChannel channel)) {
      return channel;
    } else if (outcome instanceof Dialer.Refused(String attempts)) {
      throw new IOException("it has been closed, or its job has ended (" + attempts + ")");
    }
    throw new IOException(
        "host "
            + card.hostName()
            + " does not answer"
            + (outcome instanceof Dialer.Unreachable(String attempts)
                ? " (" + attempts + ")"
                : ""));
  }

  /** Stops listening, and sends away those who wait. */
  public void close() {
    doorman.stop();
    for (SocketChannel caller = line.poll(); caller != null; caller = line.poll()) {
      Sockets.close(caller);
    }
  }

  private final class Usher implements Admission {
    @Override
    public boolean admit(long process) {
      return true;
    }

    @Override
    public void closed(long process) {}

    @Override
    public void cannotAccept(IOException cause) {
      failure.set(cause);
    }

    @Override
    public void handOver(long process, SocketChannel channel) {
      line.add(channel);
    }
  }
}
