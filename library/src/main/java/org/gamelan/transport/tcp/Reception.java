package org.gamelan.transport.tcp;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.gamelan.error.MpiException;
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
   */
  public Conversation next(Runnable patience) {
    while (true) {
      patience.run();
      IOException cause = failure.getAndSet(null);
      if (cause != null) {
        throw TcpErrors.broken(cause);
      }
      try {
        SocketChannel caller = line.poll(Conversation.TICK_MILLIS, TimeUnit.MILLISECONDS);
        if (caller != null) {
          return Conversation.invite(caller, patience);
        }
      } catch (IOException gaveUp) {
        // The next one's turn.
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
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
    Card whole = Card.parse(card);
    List<InetSocketAddress> addresses =
        whole.addresses().stream()
            .filter(each -> each.getAddress().isLoopbackAddress() == isNear)
            .toList();
    if (addresses.isEmpty()) {
      throw new IOException(TcpErrors.forOneMachine(whole.hostName()));
    }
    return Conversation.await(
        dial(new Card(whole.secret(), whole.hostName(), addresses), patience), patience);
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
