package org.gamelan.transport.tcp;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.os.Os;
import org.gamelan.settings.Setting;
import org.gamelan.transport.tcp.Handshake.Hello;
import org.gamelan.transport.tcp.Handshake.Purpose;
import org.gamelan.transport.wire.Daemons;

/**
 * The thread that listens, and lets in only callers who prove the secret. It never waits for one
 * caller, so strangers and silent connections hold nobody up.
 */
final class Doorman implements Runnable {
  private static final int BACKLOG = 4096;

  /** Past this many unproved callers the oldest is dropped. A member then calls again. */
  private static final int MOST_VISITS = 256;

  private static final Duration LONGEST_VISIT = Duration.ofSeconds(10);
  private static final long TICK_MILLIS = 1000;
  private static final long PAUSE_AFTER_FAILURE_NANOS = 50_000_000;

  private final class Visit {
    final SocketChannel channel;
    final byte[] challenge = Secret.randomBytes(Handshake.CHALLENGE_BYTES);
    final ByteBuffer hello = ByteBuffer.allocate(Handshake.HELLO_BYTES);
    final long began = System.nanoTime();

    Visit(SocketChannel channel) {
      this.channel = channel;
    }

    void drop() {
      visits.remove(this);
      Sockets.close(channel);
    }
  }

  private final Secret secret;
  private final Admission admission;
  private final Duration hostTimeout;
  private final Selector selector;
  private final Thread thread = Daemons.unstarted("doorman", this);
  private final List<ServerSocketChannel> listeners = new CopyOnWriteArrayList<>();
  private final SequencedSet<Visit> visits = new LinkedHashSet<>();
  private final List<SocketChannel> watchers = new ArrayList<>();
  private volatile boolean stopped;
  private long failures;

  Doorman(Secret secret, Admission admission, Duration hostTimeout) throws IOException {
    this.secret = secret;
    this.admission = admission;
    this.hostTimeout = hostTimeout;
    this.selector = Selector.open();
  }

  void start() {
    thread.start();
  }

  /** Listens at those addresses that will have it. */
  Card listen(List<Interfaces.Address> chosen) {
    PortRange ports = PortRange.parse(Setting.PORTS.value());
    var addresses = new ArrayList<InetSocketAddress>();
    IOException failure = null;
    for (Interfaces.Address each : chosen) {
      try {
        addresses.add(listen(each.address(), ports));
      } catch (IOException e) {
        // An IPv6 address is unusable for its first seconds.
        failure = e;
      }
    }
    if (addresses.isEmpty() && failure != null) {
      throw TcpErrors.cannotListen(chosen.toString(), failure);
    }
    return new Card(secret, Os.CURRENT.hostName(), addresses);
  }

  /** Listens at that address, on the first free port of the range. */
  private InetSocketAddress listen(InetAddress address, PortRange ports) throws IOException {
    var listener = ServerSocketChannel.open();
    try {
      bind(listener, address, ports);
      listener.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
    } catch (IOException e) {
      listener.close();
      throw e;
    }
    listeners.add(listener);
    selector.wakeup();
    return new InetSocketAddress(address, listener.socket().getLocalPort());
  }

  private static void bind(ServerSocketChannel listener, InetAddress address, PortRange ports)
      throws IOException {
    for (int port = ports.first(); ; port++) {
      try {
        listener.bind(new InetSocketAddress(address, port), BACKLOG);
        return;
      } catch (BindException taken) {
        if (port == ports.last()) {
          throw taken;
        }
      }
    }
  }

  /** Stops listening. Those who watch this process hear that it has finalized. */
  void stop() {
    stopped = true;
    selector.wakeup();
    Daemons.awaitEnd(thread);
  }

  @Override
  public void run() {
    // The first proof loads the JDK's cryptography, which no caller should wait for.
    var _ = secret.proof();
    while (!stopped) {
      try {
        selector.select(this::serve, visits.isEmpty() ? 0 : TICK_MILLIS);
      } catch (IOException e) {
        LockSupport.parkNanos(PAUSE_AFTER_FAILURE_NANOS);
      }
      while (!visits.isEmpty()
          && System.nanoTime() - visits.getFirst().began > LONGEST_VISIT.toNanos()) {
        visits.getFirst().drop();
      }
    }
    listeners.forEach(Sockets::close);
    List.copyOf(visits).forEach(Visit::drop);
    Sockets.close(selector);
    watchers.forEach(Doorman::dismiss);
  }

  private void serve(SelectionKey key) {
    if (key.channel() instanceof ServerSocketChannel listener) {
      greet(listener);
    } else if (key.attachment() instanceof Visit visit) {
      hear(visit, key);
    } else {
      // A watcher says nothing, so this is its end.
      watchers.remove(key.channel());
      Sockets.close(key.channel());
    }
  }

  private void greet(ServerSocketChannel listener) {
    SocketChannel channel;
    try {
      channel = listener.accept();
      failures = 0;
    } catch (IOException noDescriptorLeft) {
      if (++failures == hostTimeout.toNanos() / PAUSE_AFTER_FAILURE_NANOS / 2 + 1) {
        admission.cannotAccept(noDescriptorLeft);
      }
      LockSupport.parkNanos(PAUSE_AFTER_FAILURE_NANOS);
      return;
    }
    if (channel == null) {
      return;
    } else if (visits.size() == MOST_VISITS) {
      visits.getFirst().drop();
    }
    var visit = new Visit(channel);
    visits.add(visit);
    try {
      Sockets.prepare(channel, hostTimeout);
      channel.write(ByteBuffer.wrap(visit.challenge));
      channel.register(selector, SelectionKey.OP_READ, visit);
    } catch (IOException e) {
      visit.drop();
    }
  }

  private void hear(Visit visit, SelectionKey key) {
    try {
      if (visit.channel.read(visit.hello) < 0) {
        visit.drop();
      } else if (!visit.hello.hasRemaining()) {
        var handshake = new Handshake(secret, visit.challenge);
        Hello hello = handshake.readHello(visit.hello.array()).orElse(null);
        if (hello == null) {
          // A member of another job then knows that its peer no longer has this port.
          visit.channel.write(ByteBuffer.allocate(Handshake.VERDICT_BYTES));
          visit.drop();
        } else {
          answer(visit, key, handshake, hello);
        }
      }
    } catch (IOException e) {
      visit.drop();
    }
  }

  private void answer(Visit visit, SelectionKey key, Handshake handshake, Hello hello)
      throws IOException {
    boolean watches = hello.purpose() == Purpose.WATCH;
    boolean welcome = watches || admission.admit(hello.caller());
    try {
      visit.channel.write(handshake.writeVerdict(welcome));
    } catch (IOException e) {
      if (welcome && !watches) {
        admission.closed(hello.caller());
      }
      throw e;
    }
    visits.remove(visit);
    if (watches) {
      key.attach(null);
      watchers.add(visit.channel);
    } else if (welcome) {
      key.cancel();
      admission.handOver(hello.caller(), visit.channel);
    } else {
      visit.drop();
    }
  }

  private static void dismiss(SocketChannel watcher) {
    try (watcher) {
      watcher.write(ByteBuffer.allocate(1));
    } catch (IOException e) {
      // It has stopped watching.
    }
  }
}
