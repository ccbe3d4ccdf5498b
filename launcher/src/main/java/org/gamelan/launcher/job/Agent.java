package org.gamelan.launcher.job;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.InvalidPathException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.gamelan.error.MpiException;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.Platform;
import org.gamelan.launcher.output.Pumps;
import org.gamelan.launcher.output.RankOutput;
import org.gamelan.launcher.place.Placement;
import org.gamelan.launcher.pmi.PmiService;
import org.gamelan.launcher.remote.Link;
import org.gamelan.launcher.remote.Message;
import org.gamelan.launcher.remote.Message.Kind;
import org.gamelan.launcher.remote.Parcel;
import org.gamelan.launcher.remote.Streams;
import org.gamelan.startup.pmi.PmiMessage;
import org.jspecify.annotations.Nullable;

/**
 * The launcher's deputy on another host. It runs that host's ranks, and relays all that they say
 * and do over its standard streams. It judges nothing, and ends its ranks if the launcher is lost.
 */
public final class Agent implements Overseer, PmiService, RankOutput, Link.Listener {
  static final int STDIN = -1;
  static final int RECORDS = -2;

  /** An order that no launcher sends: end the ranks, and tell nobody. */
  private static final Message ORPHANED = Message.of(Kind.ENDED, -1, 1);

  private final Link link;
  private final BlockingQueue<Message> orders = new LinkedBlockingQueue<>();
  private final Map<Integer, Consumer<String>> connections = new ConcurrentHashMap<>();
  private final Pumps pumps = new Pumps(_ -> {});
  private final CountDownLatch hungUp = new CountDownLatch(1);
  private final ClockMatch clock = new ClockMatch();
  private volatile boolean isOver;
  private boolean onePipe;
  private String lastReply = "";

  private Agent(Duration patience) {
    link = new Link(System.in, new FileOutputStream(FileDescriptor.out), patience);
  }

  static int stdout(int rank) {
    return 2 * rank;
  }

  static int stderr(int rank) {
    return 2 * rank + 1;
  }

  /** Serves one launcher. The only word is how many milliseconds it may be silent. */
  public static int run(List<String> words, Installation installation) throws InterruptedException {
    var agent = new Agent(Duration.ofMillis(Long.parseLong(words.getFirst())));
    agent.link.send(Link.hello());
    agent.link.open(agent);
    try (var _ = new CleanUp(agent::signalled, /* hasProfile= */ false)) {
      agent.serve(installation);
    } catch (LaunchException e) {
      agent.link.send(Message.of(Kind.REFUSED, 0, e.status(), String.valueOf(e.getMessage())));
    } catch (IOException | InvalidPathException | MpiException e) {
      agent.link.send(Message.of(Kind.REFUSED, 0, 1, e.toString()));
    }
    agent.hungUp.await();
    return 0;
  }

  private void serve(Installation installation) throws IOException, InterruptedException {
    Message request = orders.take();
    if (request.kind() == Kind.COUNT) {
      int count = Parcel.unpack(request.bytes(), Placement.class).ranksOnThisHost();
      link.send(Message.of(Kind.READY, 0, count));
    } else if (request.kind() == Kind.PREPARE) {
      HostPlan plan = Parcel.unpack(request.bytes(), HostPlan.class);
      onePipe = plan.onePipe();
      try (var ranks = new LocalRanks(plan, this)) {
        ranks.prepare(installation);
        link.send(Message.of(Kind.READY, 0, 0));
        runRanks(ranks);
      }
    }
  }

  private void runRanks(LocalRanks ranks) throws IOException, InterruptedException {
    Message order = orders.take();
    if (order.kind() == Kind.START) {
      if (ranks.records().isPresent()) {
        clock.set(ranks.records().get(), link);
      }
      ranks.start();
      order = orders.take();
    }
    if (order.number() != 0) {
      ranks.endAll(List.of());
    }
    ranks.disconnect();
    if (order.kind() == Kind.END) {
      if (ranks.records().isPresent()) {
        ranks.records().get().send(link.streams().writer(RECORDS));
      }
      pumps.drain();
      link.send(Message.of(Kind.ENDED, 0, 0, ranks.advice(order.subject()).orElse("")));
    }
  }

  private void signalled() {
    fail(
        new Failure(
            1, -1, "Gamelan's agent on host " + Platform.hostName() + " got a signal to end", ""));
    orders.add(Message.of(Kind.END, -1, 1));
  }

  @Override
  public void heard(Message message) {
    if (message.kind() == Kind.PMI || message.kind() == Kind.PMI_AGAIN) {
      lastReply = message.kind() == Kind.PMI ? message.text() : lastReply;
      connections.getOrDefault(message.subject(), _ -> {}).accept(lastReply);
    } else if (message.kind() == Kind.CLOCK) {
      clock.heard(message);
    } else {
      if (message.kind() == Kind.END) {
        isOver = true;
      }
      orders.add(message);
    }
  }

  @Override
  public void lost(boolean isSilent) {
    isOver = true;
    clock.giveUp();
    orders.add(ORPHANED);
    hungUp.countDown();
  }

  @Override
  public PmiService pmi() {
    return this;
  }

  @Override
  public RankOutput output() {
    return this;
  }

  @Override
  public Optional<InputStream> input() {
    return Optional.of(link.streams().reader(STDIN));
  }

  @Override
  public void note(String text) {
    link.send(Message.of(Kind.NOTE, 0, 0, text));
  }

  @Override
  public synchronized void exited(int rank, int status) {
    connections.putIfAbsent(rank, _ -> {});
    link.send(Message.of(Kind.EXITED, rank, status));
  }

  @Override
  public void fail(Failure cause) {
    isOver = true;
    link.send(
        Message.of(
            Kind.FAILED, cause.rank(), cause.status(), cause.deed() + "\n" + cause.detail()));
  }

  @Override
  public boolean hasFailed() {
    return isOver;
  }

  @Override
  public synchronized boolean claim(int rank, Consumer<String> connection) {
    boolean isFree = connections.putIfAbsent(rank, connection) == null;
    if (isFree) {
      link.send(Message.of(Kind.CONNECTED, rank, 0));
    }
    return isFree;
  }

  @Override
  public @Nullable String answer(int rank, PmiMessage request) {
    link.send(Message.of(Kind.PMI, rank, 0, request.toString()));
    return null;
  }

  @Override
  public void disconnected(int rank) {
    link.send(Message.of(Kind.DISCONNECTED, rank, 0));
  }

  @Override
  public boolean wantsOnePipe() {
    return onePipe;
  }

  @Override
  public void carry(int rank, InputStream stdout, InputStream stderr) {
    relay(stdout, stdout(rank));
    relay(stderr, stderr(rank));
  }

  private void relay(InputStream from, int stream) {
    Streams streams = link.streams();
    pumps.start(
        "output",
        from,
        (chunk, count) -> streams.write(stream, chunk, count),
        () -> streams.end(stream));
  }
}
