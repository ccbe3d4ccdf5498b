package org.gamelan.transport.tcp;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Doorbell;
import org.gamelan.transport.Link;
import org.gamelan.transport.Losses;
import org.gamelan.transport.Network;
import org.gamelan.transport.StandInDoorbells;
import org.jspecify.annotations.Nullable;

/** One rank's TCP: its listener, its links, and the threads that look after them. */
public final class TcpNetwork implements Network {
  private static final double DEFAULT_HOST_TIMEOUT_SECONDS = 20;

  /** Up to this many connections, reading each is quicker than asking which to read. */
  private static final int MOST_READ_DIRECTLY = 2;

  final Buffers buffers = new Buffers();
  final Switchboard switchboard;
  final SocketLookout lookout;

  private final long self;
  private final Losses losses;
  private final StandInDoorbells doorbells = new StandInDoorbells();
  private final Secret secret = Secret.fresh();
  private final Dialer dialer;
  private final Doorman doorman;
  private final Selector ready;
  private final Map<Long, TcpLink> links = new HashMap<>();
  private final Map<SocketChannel, TcpLink> inUse = new HashMap<>();
  private final ArrayDeque<TcpLink> changed = new ArrayDeque<>();
  private final List<TcpLink> unsent = new ArrayList<>();
  private final Map<Boolean, String> cards = new HashMap<>();
  private @Nullable Sentinel sentinel;
  private boolean selects;
  private boolean leaving;
  private boolean closed;

  /** Starts the threads. Nothing listens before {@link #listen}. */
  public TcpNetwork(long self, Doorbell doorbell, Losses losses) {
    this.self = self;
    this.losses = losses;
    dialer = new Dialer(self, hostTimeout());
    try {
      ready = Selector.open();
      lookout = new SocketLookout(doorbell);
      switchboard = new Switchboard(self, dialer, lookout, losses);
      doorman = new Doorman(secret, switchboard, hostTimeout());
    } catch (IOException e) {
      throw TcpErrors.broken(e);
    }
    lookout.start();
    doorman.start();
  }

  /** How long a host may be silent before it counts as lost. */
  public static Duration hostTimeout() {
    double seconds = Setting.HOST_TIMEOUT.positiveNumber(DEFAULT_HOST_TIMEOUT_SECONDS);
    return Duration.ofMillis(Math.round(seconds * 1000));
  }

  /**
   * Listens, unless it does so already. Thread-safe.
   *
   * @param outside whether for other machines too, or for this one alone
   * @return a word that lets its holder {@link #introduce} this process. It holds the secret.
   */
  public synchronized String listen(boolean outside) {
    return cards.computeIfAbsent(
        outside, _ -> doorman.listen(outside ? Interfaces.chosen() : Interfaces.loopback()).text());
  }

  /** Learns the way to a process from what its {@link #listen} returned. Thread-safe. */
  public void introduce(long process, String card) {
    switchboard.introduce(process, card);
  }

  /**
   * Begins this rank's share in watching over its job's hosts, and throws if the one that falls to
   * it cannot be reached. No rank may finalize before this has returned everywhere.
   *
   * @param neighbours the doorbells of the ranks that share memory with this one
   */
  public void watchOver(long[] job, Map<Long, Doorbell> neighbours) {
    sentinel = new Sentinel(job, self, neighbours, dialer, switchboard, losses);
    try {
      sentinel.start();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw TcpErrors.interrupted();
    }
  }

  /** How many processes this one has a connection for frames with. Thread-safe. */
  int connections() {
    return switchboard.connectionCount();
  }

  @Override
  public boolean reaches(long process) {
    return switchboard.cardOf(process) != null || links.containsKey(process);
  }

  @Override
  public Link link(long process) {
    return linkTo(process);
  }

  private TcpLink linkTo(long process) {
    return links.computeIfAbsent(process, _ -> new TcpLink(this, process, doorbells.remote()));
  }

  @Override
  public @Nullable Link accept() {
    return changed.poll();
  }

  @Override
  public void forget(long process) {
    switchboard.forget(process);
    TcpLink link = links.get(process);
    // A late call may have connected a new link, which has yet to be accepted.
    if (link != null && link.isSilent()) {
      links.remove(process);
      link.peerHasFinalized();
    }
  }

  /** Takes a process that is lost for one that has finalized. Thread-safe. */
  public void excuse(long process) {
    switchboard.hasFinalized(process);
  }

  @Override
  public void poll() {
    if (closed) {
      return;
    }
    if (lookout.heeds()) {
      takeNews();
    }
    sendHeld();
    if (selects) {
      try {
        ready.selectNow(key -> ((TcpLink) key.attachment()).readable = true);
      } catch (IOException e) {
        throw TcpErrors.broken(e);
      }
    }
  }

  private void takeNews() {
    for (var news = switchboard.nextNews(); news != null; news = switchboard.nextNews()) {
      SocketChannel channel = news.channel();
      if (channel == null) {
        linkTo(news.process()).peerHasFinalized();
        changed.add(linkTo(news.process()));
      } else {
        linkTo(news.process()).connected(channel);
      }
    }
  }

  /** Comes before every read, since the answer to a held frame cannot arrive first. */
  void sendHeld() {
    lookout.countPoll();
    for (int i = unsent.size() - 1; i >= 0; i--) {
      TcpLink link = unsent.get(i);
      if (link.flush()) {
        link.listedAsUnsent = false;
        unsent.set(i, unsent.getLast());
        unsent.removeLast();
      }
    }
  }

  void noteUnsent(TcpLink link) {
    if (!link.listedAsUnsent) {
      link.listedAsUnsent = true;
      unsent.add(link);
    }
    lookout.notice();
  }

  boolean readsDirectly() {
    return !selects;
  }

  /** Says that the link now works through that connection. */
  void use(TcpLink link, SocketChannel channel) {
    inUse.put(channel, link);
    try {
      lookout.watch(channel, link);
      if (selects) {
        channel.register(ready, SelectionKey.OP_READ, link);
      } else if (inUse.size() > MOST_READ_DIRECTLY) {
        selects = true;
        for (Map.Entry<SocketChannel, TcpLink> each : inUse.entrySet()) {
          each.getKey().register(ready, SelectionKey.OP_READ, each.getValue());
        }
      }
    } catch (IOException e) {
      throw TcpErrors.broken(e);
    }
    changed.add(link);
    if (leaving) {
      link.leave();
    }
  }

  void discard(long process, SocketChannel channel) {
    changed.add(inUse.remove(channel));
    switchboard.closed(process);
    try (channel) {
      // The descriptor stays open until the selectors have let go of it, and the peer must not
      // wait.
      channel.shutdownOutput();
    } catch (IOException e) {
      // The peer has closed it already.
    }
    lookout.notice();
  }

  void reportEnd(long process, @Nullable IOException failure) {
    TcpErrors.reportEnd(losses, process, switchboard.describe(process), failure);
  }

  @Override
  public boolean isFlushed() {
    return unsent.stream().noneMatch(link -> link.hasUnsent);
  }

  @Override
  public void beforeSleep() {
    lookout.takeOver();
  }

  @Override
  public void leave() {
    if (!leaving) {
      leaving = true;
      List.copyOf(inUse.values()).forEach(TcpLink::leave);
    }
  }

  @Override
  public boolean hasLeft() {
    return isFlushed()
        && inUse.values().stream().noneMatch(TcpLink::awaitsNoted)
        && switchboard.stopAdmittingAt(inUse.size());
  }

  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    leave();
    if (sentinel != null) {
      sentinel.stop();
    }
    doorman.stop();
    switchboard.stop();
    lookout.stop();
    Sockets.close(ready);
    links.values().forEach(TcpLink::sever);
  }
}
