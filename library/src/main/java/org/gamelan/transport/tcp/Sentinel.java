package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Losses;
import org.gamelan.transport.Processes;
import org.gamelan.transport.tcp.Handshake.Purpose;
import org.gamelan.transport.wire.Daemons;
import org.jspecify.annotations.Nullable;

/**
 * The thread that watches the nearest lower rank that has not finalized, in a circle. If that rank
 * is on another host, it keeps a silent connection to it. So every host is watched, with one
 * connection each, and a rank knows when it has become the lowest.
 */
final class Sentinel implements Runnable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

  private final long[] job;
  private final int rank;
  private final Map<Long, Doorbell> neighbours;
  private final Dialer dialer;
  private final Switchboard switchboard;
  private final Losses losses;
  private final Thread thread = Daemons.unstarted("sentinel", this);
  private @Nullable SocketChannel first;

  /** The neighbours are the ranks that share memory with this one. */
  Sentinel(
      long[] job,
      long self,
      Map<Long, Doorbell> neighbours,
      Dialer dialer,
      Switchboard switchboard,
      Losses losses) {
    this.job = job.clone();
    this.rank = Processes.rank(self);
    this.neighbours = neighbours;
    this.dialer = dialer;
    this.switchboard = switchboard;
    this.losses = losses;
  }

  /** No rank may have finalized yet: a refusal now is a firewall's, and throws. */
  void start() throws InterruptedException {
    long process = below(1);
    if (!neighbours.containsKey(process)) {
      Dialer.Outcome outcome = call(process);
      if (outcome instanceof Dialer.Connected(SocketChannel channel)) {
        first = channel;
      } else if (outcome instanceof Dialer.Refused(String attempts)) {
        throw TcpErrors.unreachableAtStart(switchboard.describe(process), attempts);
      } else if (outcome instanceof Dialer.Unreachable(String attempts)) {
        throw TcpErrors.unreachableAtStart(switchboard.describe(process), attempts);
      }
    }
    thread.start();
  }

  void stop() {
    thread.interrupt();
    Daemons.awaitEnd(thread);
  }

  @Override
  public void run() {
    try {
      for (int distance = 1; distance < job.length; distance++) {
        long process = below(distance);
        Doorbell neighbour = neighbours.get(process);
        if (neighbour == null) {
          watchRemote(process);
        }
        while (neighbour != null && !neighbour.isClosed() && !losses.isDead(process)) {
          Thread.sleep(BETWEEN_LOOKS);
        }
      }
    } catch (InterruptedException stopping) {
      // This rank has finalized, and the next takes over.
    }
  }

  private long below(int distance) {
    return job[Math.floorMod(rank - distance, job.length)];
  }

  private Dialer.Outcome call(long process) throws InterruptedException {
    Card card = Card.parse(Objects.requireNonNull(switchboard.cardOf(process)));
    return dialer.call(card, Purpose.WATCH, () -> true);
  }

  private void watchRemote(long process) throws InterruptedException {
    Dialer.Outcome outcome = first != null ? new Dialer.Connected(first) : call(process);
    first = null;
    if (outcome instanceof Dialer.Connected(SocketChannel channel)) {
      awaitEnd(process, channel);
    } else if (outcome instanceof Dialer.Unreachable(String attempts)) {
      losses.hostLost(process, TcpErrors.unreachable(switchboard.describe(process), attempts));
    } else {
      losses.awaitWordOf(process);
      switchboard.hasFinalized(process);
    }
  }

  private void awaitEnd(long process, SocketChannel channel) throws InterruptedException {
    try (channel) {
      channel.configureBlocking(true);
      if (channel.read(ByteBuffer.allocate(1)) > 0) {
        switchboard.hasFinalized(process);
      } else {
        TcpErrors.reportEnd(losses, process, switchboard.describe(process), null);
      }
    } catch (IOException e) {
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
      TcpErrors.reportEnd(losses, process, switchboard.describe(process), e);
    }
  }
}
