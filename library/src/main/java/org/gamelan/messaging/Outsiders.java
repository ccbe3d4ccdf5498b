package org.gamelan.messaging;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.gamelan.transport.Network;
import org.gamelan.transport.Processes;

/**
 * The processes of other jobs that this rank knows. Each is held by the communicators, windows and
 * files that have it as a member. It is forgotten when nothing holds it, and it has finalized or
 * been disconnected. Thread-safe.
 */
@SuppressWarnings("NonAtomicVolatileUpdate") // Changes are made under the engine's lock.
public final class Outsiders {
  private static final long[] NONE = {};

  private static final class Tie {
    final long jobId;
    volatile int holds;

    /** It has been introduced, and its communicator is not there yet. */
    volatile boolean isExpected;

    boolean isDisconnected;

    Tie(long jobId) {
      this.jobId = jobId;
    }
  }

  private final Engine engine;
  private final Peers peers;
  private final Map<Long, Tie> ties = new ConcurrentHashMap<>();

  /** To be forgotten once their last data has been received. */
  private final Set<Long> leaving = new HashSet<>();

  Outsiders(Engine engine, Peers peers) {
    this.engine = engine;
    this.peers = peers;
  }

  /** Adds the network that reaches them, unless the rank has stopped. */
  public void reachThrough(Network network) {
    engine.guard.locked(
        () -> {
          if (engine.stoppedBy() == null) {
            engine.routes().add(network);
          } else {
            network.close();
          }
        });
    engine.checkUsable();
  }

  /** Keeps a process in mind until it is held. Its card is to be introduced after this. */
  public void expect(long process, long jobId) {
    engine.guard.locked(
        () -> {
          Tie tie = ties.computeIfAbsent(process, _ -> new Tie(jobId));
          tie.isExpected = true;
          tie.isDisconnected = false;
        });
  }

  /** The whole ids of the known jobs, by {@link Processes#job}. */
  public Map<Integer, Long> jobIds() {
    var ids = new HashMap<Integer, Long>();
    ties.forEach((process, tie) -> ids.put(Processes.job(process), tie.jobId));
    return ids;
  }

  /** Holds those that the contexts address, and returns them for {@link #release}. */
  public long[] hold(Context... contexts) {
    if (ties.isEmpty()) {
      return NONE;
    }
    return engine.guard.underLock(
        () -> {
          LongStream.Builder held = LongStream.builder();
          for (Context context : contexts) {
            for (int rank = 0; rank < context.size(); rank++) {
              Tie tie = ties.get(context.process(rank));
              if (tie != null) {
                tie.holds = tie.holds + 1;
                tie.isExpected = false;
                held.add(context.process(rank));
              }
            }
          }
          return held.build().toArray();
        });
  }

  /** Takes back a {@link #hold}. Operations under way go on. */
  public void release(long[] held) {
    if (held.length > 0) {
      engine.guard.locked(
          () -> {
            for (long process : held) {
              Tie tie = Objects.requireNonNull(ties.get(process));
              tie.holds = tie.holds - 1;
              leaving.add(process);
            }
            sweep();
          });
    }
  }

  /** Whether this rank depends on the process. It takes no lock. */
  public boolean isHeld(long process) {
    Tie tie = ties.get(process);
    return tie != null && (tie.holds > 0 || tie.isExpected);
  }

  /** Whether this rank depends on any process of that job. */
  public boolean holdsJob(int job) {
    return Arrays.stream(held()).anyMatch(process -> Processes.job(process) == job);
  }

  /** All that this rank depends on. */
  public long[] held() {
    return ties.keySet().stream().mapToLong(Long::longValue).filter(this::isHeld).toArray();
  }

  /** Whether this rank depends on any that is not known to have finalized. */
  boolean anyAlive() {
    return !ties.isEmpty() && Arrays.stream(held()).anyMatch(process -> !hasFinalized(process));
  }

  private boolean hasFinalized(long process) {
    Peer peer = peers.find(process);
    return peer != null && peer.doorbell().isClosed();
  }

  /**
   * Whether any of the processes is an outsider that may yet send. If so, this rank has or makes a
   * connection to one of those, and so will hear of its end.
   */
  public boolean watchAny(long... processes) {
    return engine.guard.underLock(
        () -> {
          long[] alive =
              Arrays.stream(processes).filter(p -> isHeld(p) && !hasFinalized(p)).toArray();
          if (alive.length > 0 && Arrays.stream(alive).allMatch(this::isSilent)) {
            peers.get(alive[0]).link.connect();
          }
          return alive.length > 0;
        });
  }

  private boolean isSilent(long process) {
    Peer peer = peers.find(process);
    return peer == null || peer.link.isSilent();
  }

  /**
   * Ends the transfers and then the connections with those of the processes that nothing holds. On
   * return their engines have read all that this rank sent, and will not notice its end.
   */
  public void disconnect(long[] processes) {
    engine.run(
        new Task() {
          @Override
          protected Step advance() {
            return engine.guard.underLock(() -> unheld(processes).allMatch(Peer::isIdle))
                ? Step.FINISHED
                : Step.STUCK;
          }
        });
    engine.poller.pollUntil(
        () -> {
          unheld(processes).filter(Peer::isIdle).forEach(peer -> peer.link.hangUp());
          return unheld(processes).allMatch(peer -> peer.link.isSilent());
        });
    engine.guard.locked(
        () -> {
          for (long process : processes) {
            Tie tie = ties.get(process);
            if (tie != null && !isHeld(process)) {
              tie.isDisconnected = true;
              leaving.add(process);
            }
          }
          sweep();
        });
  }

  private Stream<Peer> unheld(long[] processes) {
    return Arrays.stream(processes)
        .filter(process -> !isHeld(process))
        .mapToObj(peers::find)
        .filter(Objects::nonNull);
  }

  /** Called under the engine's lock. */
  void fellSilent(long process) {
    leaving.add(process);
    sweep();
  }

  private void sweep() {
    leaving.removeIf(process -> !isDone(process) || forget(process));
  }

  /** One that has no tie has called ahead of its introduction, or after its disconnection. */
  private boolean isDone(long process) {
    Tie tie = ties.get(process);
    return !isHeld(process) && (tie == null || tie.isDisconnected || hasFinalized(process));
  }

  private boolean forget(long process) {
    Peer peer = peers.find(process);
    if (peer != null && !(peer.link.isSilent() && peer.isIdle() && peer.unexpectedBytes == 0)) {
      return false;
    }
    ties.remove(process);
    peers.forget(process);
    return true;
  }

  /** How many take any memory. */
  public int count() {
    return engine.guard.underLock(
        () -> {
          var known = new HashSet<>(ties.keySet());
          peers.all().stream().filter(peer -> peer.isOutsider).forEach(p -> known.add(p.process()));
          return known.size();
        });
  }
}
