package org.gamelan.transport.tcp;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.gamelan.transport.tcp.Handshake.Hello;
import org.gamelan.transport.tcp.Handshake.Purpose;

/** Calls other processes, trying each of their addresses. It blocks; an interrupt ends it. */
final class Dialer {
  /** How a call ended. */
  sealed interface Outcome {}

  record Connected(SocketChannel channel) implements Outcome {}

  /** Nobody listens there. */
  record Refused(String attempts) implements Outcome {}

  record Unreachable(String attempts) implements Outcome {}

  /** The call is not wanted any more. */
  record Withdrawn() implements Outcome {}

  private enum Miss {
    /** The process is there, but has or makes another connection, or is leaving. */
    BUSY,
    /** Its kernel answers and the process does not: a debugger may have stopped it. */
    SILENT,
    REFUSED,
    UNREACHABLE
  }

  private static final Duration FIRST_PATIENCE = Duration.ofSeconds(1);
  private static final Duration PAUSE_WHEN_BUSY = Duration.ofMillis(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMillis(200);

  private final long self;
  private final Duration hostTimeout;
  private final Set<InetAddress> proven = ConcurrentHashMap.newKeySet();
  private final List<Interfaces.Address> own = Interfaces.all();

  Dialer(long self, Duration hostTimeout) {
    this.self = self;
    this.hostTimeout = hostTimeout;
  }

  Outcome call(Card card, Purpose purpose, BooleanSupplier wanted) throws InterruptedException {
    return new Call(card, purpose).proceed(wanted);
  }

  /**
   * One that has led to a member before, or else those on a subnet of ours first, and not our own,
   * which another host's bridge may repeat.
   */
  private List<InetSocketAddress> inOrder(List<InetSocketAddress> addresses) {
    for (InetSocketAddress address : addresses) {
      if (proven.contains(address.getAddress())) {
        return List.of(address);
      }
    }
    List<InetSocketAddress> foreign =
        addresses.stream()
            .filter(a -> own.stream().noneMatch(o -> o.address().equals(a.getAddress())))
            .sorted(
                Comparator.comparing(
                    a -> own.stream().noneMatch(o -> o.sharesSubnetWith(a.getAddress()))))
            .toList();
    return foreign.isEmpty() ? addresses : foreign;
  }

  private final class Call {
    private final Card card;
    private final Purpose purpose;
    private final Map<InetSocketAddress, String> failures = new LinkedHashMap<>();
    private Miss miss = Miss.UNREACHABLE;
    private int refusals;

    Call(Card card, Purpose purpose) {
      this.card = card;
      this.purpose = purpose;
    }

    Outcome proceed(BooleanSupplier wanted) throws InterruptedException {
      List<InetSocketAddress> addresses = inOrder(card.addresses());
      // Duration's own division sets up BigDecimal, which would delay a rank by 20 ms.
      var longestPatience = Duration.ofNanos(hostTimeout.toNanos() / (2L * addresses.size()));
      Duration patience = FIRST_PATIENCE;
      Duration pause = PAUSE_WHEN_BUSY;
      long lastSign = System.nanoTime();
      while (wanted.getAsBoolean()) {
        miss = Miss.UNREACHABLE;
        refusals = 0;
        for (int i = 0; i < addresses.size() && miss != Miss.BUSY; i++) {
          Optional<SocketChannel> channel = attempt(addresses.get(i), patience);
          if (channel.isPresent()) {
            InetAddress way = addresses.get(i).getAddress();
            if (own.stream().noneMatch(each -> each.address().equals(way))) {
              proven.add(way);
            }
            return new Connected(channel.get());
          }
        }
        boolean isOverdue =
            System.nanoTime() - lastSign + patience.toNanos() > hostTimeout.toNanos();
        // One address may be refused by a firewall while the right one is only slow.
        if (miss == Miss.REFUSED && (refusals == addresses.size() || isOverdue)) {
          return new Refused(TcpErrors.attempts(failures));
        } else if (miss == Miss.BUSY || miss == Miss.SILENT) {
          lastSign = System.nanoTime();
        } else if (isOverdue) {
          return new Unreachable(TcpErrors.attempts(failures));
        }

        Thread.sleep(pause);
        pause = doubled(pause, LONGEST_PAUSE);
        patience = doubled(patience, longestPatience);
      }
      return new Withdrawn();
    }

    private static Duration doubled(Duration now, Duration most) {
      Duration twice = now.plus(now);
      return twice.compareTo(most) <= 0 ? twice : now;
    }

    private Optional<SocketChannel> attempt(InetSocketAddress address, Duration patience)
        throws InterruptedException {
      SocketChannel channel = null;
      try {
        channel = SocketChannel.open();
        channel.socket().connect(address, (int) patience.toMillis());
        if (introduce(channel, address, patience)) {
          Sockets.prepare(channel, hostTimeout);
          return Optional.of(channel);
        }
      } catch (IOException e) {
        boolean connected = channel != null && channel.socket().isConnected();
        note(address, classify(e, connected), String.valueOf(e.getMessage()));
      }
      if (channel != null) {
        Sockets.close(channel);
      }
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      return Optional.empty();
    }

    /** A doorman that is leaving or crowded drops a caller, and is asked again. */
    private static Miss classify(IOException failure, boolean connected) {
      if (connected) {
        return Miss.SILENT;
      }
      return failure instanceof ConnectException ? Miss.REFUSED : Miss.UNREACHABLE;
    }

    private boolean introduce(SocketChannel channel, InetSocketAddress address, Duration patience)
        throws IOException {
      channel.socket().setSoTimeout((int) patience.toMillis());
      var handshake = new Handshake(card.secret(), read(channel, Handshake.CHALLENGE_BYTES));
      channel.write(handshake.writeHello(new Hello(self, purpose)));
      // The other end may take the connection for good at any moment, so it must not be given up.
      Sockets.keepAlive(channel, hostTimeout);
      channel.socket().setSoTimeout(0);
      Optional<Boolean> welcome = handshake.readVerdict(read(channel, Handshake.VERDICT_BYTES));
      if (welcome.isEmpty()) {
        note(address, Miss.REFUSED, "another program listens there");
      } else if (!welcome.get()) {
        note(address, Miss.BUSY, "busy");
      }
      return welcome.orElse(false);
    }

    private static byte[] read(SocketChannel channel, int count) throws IOException {
      var bytes = new byte[count];
      new DataInputStream(channel.socket().getInputStream()).readFully(bytes);
      return bytes;
    }

    /** Of a round's misses, the strongest sign of life counts. */
    private void note(InetSocketAddress address, Miss now, String why) {
      failures.put(address, why);
      refusals += now == Miss.REFUSED ? 1 : 0;
      miss = now.compareTo(miss) < 0 ? now : miss;
    }
  }
}
