package org.gamelan.launcher.pmi;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.gamelan.diagnosis.Warnings;
import org.gamelan.dynamic.SpawnRequest;
import org.gamelan.startup.pmi.PmiMessage;
import org.jspecify.annotations.Nullable;

/** One job as PMI sees it: its key space, its barrier, and how far each rank has come. */
public final class PmiJob implements PmiService {
  private final String name;
  private final List<Integer> programOfRank;
  private final int universeSize;
  private final RankListener listener;
  private final Relatives relatives;
  private final Map<String, String> values = new ConcurrentHashMap<>();
  private final BitSet taken = new BitSet();
  private final Map<Integer, Consumer<String>> connections = new HashMap<>();
  private final Map<Integer, byte[]> standings = new HashMap<>();
  private final Warnings warnings = new Warnings();
  private final BitSet started = new BitSet();
  private final BitSet running = new BitSet();
  private final BitSet inBarrier = new BitSet();
  private final BitSet dead = new BitSet();
  private final BitSet gone = new BitSet();

  /** A job with one rank for each entry of the list, which says what program that rank runs. */
  public PmiJob(
      String name,
      List<Integer> programOfRank,
      int universeSize,
      RankListener listener,
      Relatives relatives) {
    this.relatives = relatives;
    this.name = name;
    this.programOfRank = List.copyOf(programOfRank);
    this.universeSize = universeSize;
    this.listener = listener;
  }

  /** The number of ranks. */
  public int size() {
    return programOfRank.size();
  }

  /** What the ranks found left undone when they finalized. */
  public Optional<String> warnings() {
    return warnings.text();
  }

  /** Whether a rank has ever started MPI. */
  public synchronized boolean hasStarted(int rank) {
    return started.get(rank);
  }

  /** Whether a rank has started MPI and not finalized. */
  public synchronized boolean isRunning(int rank) {
    return running.get(rank);
  }

  /** Waits, for a limited time, until all that a rank sent before it ended has been heard. */
  public synchronized void awaitDisconnection(int rank, long millis) throws InterruptedException {
    awaitUntil(() -> !connections.containsKey(rank), millis);
  }

  private synchronized void awaitUntil(BooleanSupplier condition, long millis)
      throws InterruptedException {
    long deadline = System.nanoTime() + millis * 1_000_000;
    for (long left = millis; !condition.getAsBoolean() && left > 0; ) {
      wait(left);
      left = (deadline - System.nanoTime()) / 1_000_000;
    }
  }

  /** Tells the others that a rank has died. Returns false if it did not have MPI running. */
  public boolean announceDeath(int rank) {
    List<Consumer<String>> others;
    synchronized (this) {
      if (!running.get(rank)) {
        return false;
      }
      running.clear(rank);
      markDead(rank);
      connections.remove(rank);
      others = List.copyOf(connections.values());
    }
    others.forEach(connection -> connection.accept(PmiMessage.DIED + rank));
    return true;
  }

  public synchronized void markDead(int rank) {
    dead.set(rank);
    checkBarrierCanEnd();
  }

  public synchronized boolean hasDied(int rank) {
    return dead.get(rank);
  }

  /** Whether any rank has not died, here or among the parents. */
  public synchronized boolean hasSurvivor() {
    return dead.cardinality() < size() || relatives.hasLivingParent();
  }

  /** Notes that a rank's process has ended, and returns how many have not. */
  public synchronized int exited(int rank) {
    taken.set(rank);
    gone.set(rank);
    checkBarrierCanEnd();
    return size() - gone.cardinality();
  }

  @Override
  public synchronized boolean claim(int rank, Consumer<String> connection) {
    if (rank < 0 || rank >= size() || taken.get(rank)) {
      return false;
    }
    taken.set(rank);
    connections.put(rank, connection);
    return true;
  }

  @Override
  public void disconnected(int rank) throws InterruptedException {
    synchronized (this) {
      connections.remove(rank);
      notifyAll();
    }
    listener.disconnected(rank);
  }

  @Override
  public @Nullable String answer(int rank, PmiMessage request) {
    try {
      return switch (request.field("cmd")) {
        case "init" ->
            setRunning(rank, true, "response_to_init pmi_version=1 pmi_subversion=1")
                + (listener.toleratesFaults() ? " " + PmiMessage.TOLERANT + "=1" : "");
        case "finalize" -> setRunning(rank, false, "finalize_ack");
        case "get_maxes" -> "cmd=maxes kvsname_max=256 keylen_max=64 vallen_max=1024";
        case "get_my_kvsname" -> "cmd=my_kvsname kvsname=" + name;
        case "get_appnum" -> "cmd=appnum appnum=" + programOfRank.get(rank);
        case "get_universe_size" ->
            "cmd=universe_size size="
                + universeSize
                + " "
                + PmiMessage.OTHER_HOSTS
                + "="
                + relatives.hasOtherHosts();
        case "put" -> put(request.field("key"), request.field("value"));
        case "get" -> get(request.field("key"));
        case "get_all" -> getAll(request.field("prefix"));
        case "barrier_in" -> barrier(rank);
        case "spawn" -> {
          relatives.spawn(SpawnRequest.decode(request.field("request")), spawnResult(rank));
          yield null;
        }
        case "spawned" -> {
          relatives.follow(
              request.field("port"),
              SpawnRequest.Stage.valueOf(request.field("stage")),
              spawnResult(rank));
          yield null;
        }
        case "disconnected" -> {
          relatives.disconnected(request.number("job"));
          yield "cmd=disconnected_ack rc=0";
        }
        case "abort" -> {
          int code = request.number("exitcode");
          listener.failed(rank, code, "aborted with code " + code, text(request, "reason"));
          yield null;
        }
        case "fail" -> {
          listener.failed(rank, 1, text(request, "deed"), text(request, "detail"));
          yield null;
        }
        case "condemn" -> {
          listener.failed(-1, 1, "the ranks wait for each other", text(request, "detail"));
          yield null;
        }
        case "warn" -> {
          warnings.add(Math.clamp(request.number("rank"), 0, size() - 1), text(request, "deed"));
          yield null;
        }
        case "standing" -> keepStanding(rank, HexFormat.of().parseHex(request.field("bytes")));
        default -> "cmd=error rc=1 msg=unknown_command";
      };
    } catch (IllegalArgumentException e) {
      return "cmd=error rc=1 msg=malformed_field";
    }
  }

  /** Asks the ranks that have MPI running where they stand, and returns what came in that time. */
  public synchronized Map<Integer, byte[]> askStandings(long millis) {
    standings.clear();
    connections.forEach(
        (rank, connection) -> {
          if (running.get(rank)) {
            connection.accept(PmiMessage.DESCRIBE);
          }
        });
    try {
      awaitUntil(() -> running.stream().allMatch(standings::containsKey), millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Map.copyOf(standings);
  }

  private synchronized @Nullable String keepStanding(int rank, byte[] standing) {
    standings.put(rank, standing);
    notifyAll();
    return null;
  }

  private static String text(PmiMessage request, String key) {
    return PmiMessage.decode(request.field(key));
  }

  private synchronized Consumer<Optional<String>> spawnResult(int rank) {
    Consumer<String> connection = connections.getOrDefault(rank, _ -> {});
    return refusal ->
        connection.accept(
            "cmd=spawn_result rc="
                + refusal.map(why -> "1 reason=" + PmiMessage.encode(why)).orElse("0"));
  }

  private String setRunning(int rank, boolean isRunning, String reply) {
    boolean isLast;
    synchronized (this) {
      isLast = !started.get(rank) && started.cardinality() == size() - 1;
      started.set(rank);
      running.set(rank, isRunning);
    }
    if (isLast) {
      relatives.started();
    }
    return "cmd=" + reply + " rc=0";
  }

  /** Stores a value for the ranks to get, and returns the reply to a rank that has done so. */
  public String put(String key, String value) {
    values.put(key, value);
    return "cmd=put_result rc=0";
  }

  private String get(String key) {
    String value = values.get(key);
    return value == null
        ? "cmd=get_result rc=1 msg=key_not_found"
        : "cmd=get_result rc=0 value=" + value;
  }

  /** Saves a round trip per pair of ranks. A rank that put no such key gets an empty value. */
  private String getAll(String prefix) {
    var reply = new StringJoiner(",", "cmd=get_all_result rc=0 values=", "");
    for (int rank = 0; rank < size(); rank++) {
      reply.add(values.getOrDefault(prefix + rank, ""));
    }
    return reply.toString();
  }

  /** The last rank to enter replies for all, so that each connection stays free to abort. */
  private @Nullable String barrier(int rank) {
    List<Consumer<String>> released = List.of();
    synchronized (this) {
      inBarrier.set(rank);
      if (inBarrier.cardinality() == size()) {
        inBarrier.clear();
        released = List.copyOf(connections.values());
      }
      checkBarrierCanEnd();
    }
    for (Consumer<String> connection : released) {
      connection.accept("cmd=barrier_out");
    }
    return null;
  }

  private void checkBarrierCanEnd() {
    BitSet absent = gone.isEmpty() ? dead : gone;
    if (!inBarrier.isEmpty() && !absent.isEmpty()) {
      listener.awaitedInVain(absent.nextSetBit(0), inBarrier.nextSetBit(0));
    }
  }
}
