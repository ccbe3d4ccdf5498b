package org.gamelan.launcher.job;

import java.io.InputStream;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.launcher.output.Pumps;
import org.gamelan.launcher.place.Host;
import org.gamelan.launcher.profile.Run;
import org.gamelan.launcher.remote.Link;
import org.gamelan.launcher.remote.Message;
import org.gamelan.launcher.remote.Message.Kind;
import org.gamelan.launcher.remote.Parcel;
import org.gamelan.launcher.remote.RemoteHost;
import org.gamelan.launcher.remote.Streams;
import org.gamelan.startup.pmi.PmiMessage;
import org.jspecify.annotations.Nullable;

/** The ranks of a job on one other host, as the launcher sees them through their {@link Agent}. */
final class RemoteRanks implements Link.Listener {
  /** How much later than ssh the launcher may notice a Ctrl-C that reached both. */
  private static final long SIGNAL_SKEW_NANOS = 200_000_000;

  private interface Step {
    void run() throws InterruptedException;
  }

  private final Host host;
  private final HostPlan plan;
  private final Overseer overseer;
  private final RemoteHost remote;
  private final Link link;
  private final CountDownLatch ended = new CountDownLatch(1);
  private final InputStream records;
  private volatile long epoch;
  private volatile String advice = "";
  private volatile @Nullable Failure loss;
  private String lastReply = "";

  RemoteRanks(Host host, HostPlan plan, Overseer overseer, RemoteHost remote) {
    this.host = host;
    this.plan = plan;
    this.overseer = overseer;
    this.remote = remote;
    link = remote.link();
    records = link.streams().reader(Agent.RECORDS);
  }

  /** Has the agent make ready. Its answer comes through the {@link RemoteHost}. */
  void prepare() {
    remote.ask(new Message(Kind.PREPARE, 0, 0, Parcel.pack(plan)), this);
  }

  /** Starts the ranks. The epoch is time 0 of a profile, on this host's clock. */
  void start(long jobEpoch) {
    epoch = jobEpoch;
    Streams streams = link.streams();
    for (int rank : plan.ranks()) {
      overseer
          .output()
          .carry(rank, streams.reader(Agent.stdout(rank)), streams.reader(Agent.stderr(rank)));
    }
    link.send(Message.of(Kind.START, 0, 0));
    if (plan.ranks().contains(0)) {
      new Pumps(_ -> {})
          .start(
              "stdin",
              overseer.input().orElseGet(ForegroundInput::new),
              (chunk, count) -> streams.write(Agent.STDIN, chunk, count),
              () -> streams.end(Agent.STDIN));
    }
  }

  /** Tells the agent that the job is over, and how. */
  void end(Optional<Failure> failure) {
    link.send(
        Message.of(
            Kind.END,
            failure.map(Failure::rank).orElse(-1),
            failure.map(Failure::status).orElse(0)));
  }

  /** Takes the ranks' records, which the agent sends once they have ended. */
  void addRecordsTo(Run run) {
    HostRecords.receive(records, plan.ranks(), run);
  }

  /** Waits until the ranks have ended and their output has come, or the host is lost. */
  void awaitEnd() throws InterruptedException {
    ended.await();
  }

  /** What to add to the report, if the rank at fault is one of these. */
  Optional<String> advice() {
    return Optional.of(advice).filter(text -> !text.isEmpty());
  }

  Optional<Failure> loss() {
    return Optional.ofNullable(loss);
  }

  @Override
  public void heard(Message message) {
    int rank = message.subject();
    switch (message.kind()) {
      case NOTE -> overseer.note("on " + host.name() + ", " + message.text());
      case CLOCK -> link.send(ClockMatch.answer(epoch));
      case CONNECTED -> overseer.pmi().claim(rank, line -> reply(rank, line));
      case PMI -> {
        String reply = overseer.pmi().answer(rank, new PmiMessage(message.text()));
        if (reply != null) {
          reply(rank, reply);
        }
      }
      case DISCONNECTED -> aside(() -> overseer.pmi().disconnected(rank));
      case EXITED -> aside(() -> overseer.exited(rank, message.number()));
      case FAILED -> {
        String[] lines = message.text().split("\n", 2);
        overseer.fail(new Failure(message.number(), rank, lines[0], lines[1]));
      }
      case ENDED -> {
        advice = message.text();
        ended.countDown();
        link.hangUp();
      }
      default -> throw new IllegalStateException("an agent sent " + message.kind());
    }
  }

  /** All ranks get the same list of all ranks' cards, which then crosses the network once. */
  private synchronized void reply(int rank, String line) {
    link.send(
        line.equals(lastReply)
            ? Message.of(Kind.PMI_AGAIN, rank, 0)
            : Message.of(Kind.PMI, rank, 0, line));
    lastReply = line;
  }

  private static void aside(Step step) {
    Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                step.run();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            });
  }

  @Override
  public void lost(boolean isSilent) {
    if (ended.getCount() > 0) {
      var failure = Failure.lostHost(host.name(), isSilent, isSilent ? "" : remote.epitaph());
      loss = failure;
      LockSupport.parkNanos(SIGNAL_SKEW_NANOS);
      overseer.lost(plan.ranks(), failure);
      ended.countDown();
    }
  }
}
