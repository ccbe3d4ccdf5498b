package org.gamelan.creation;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Engine;
import org.gamelan.os.Os;
import org.gamelan.transport.Losses;
import org.gamelan.transport.Processes;
import org.gamelan.transport.tcp.TcpNetwork;
import org.jspecify.annotations.Nullable;

/**
 * One rank's network to the processes of other jobs, made on first use. It is apart from the job's
 * own, so that no other job learns that one's secret.
 */
public final class OtherJobs {
  /** Begins a line that holds an error in place of a card. */
  private static final String FAILED = "!";

  private final LocalRank local;
  private final Losses losses;
  private final boolean spansMachines;
  private volatile @Nullable TcpNetwork network;

  /** The losses hear of the outsiders that the rank still depends on. */
  public OtherJobs(LocalRank local, Losses losses, boolean spansMachines) {
    this.local = local;
    this.losses = losses;
    this.spansMachines = spansMachines;
  }

  public static OtherJobs of(LocalRank local) {
    return local.provided(OtherJobs.class);
  }

  /** Whether this rank's own job has ranks on other machines. */
  public boolean spansMachines() {
    return spansMachines;
  }

  /**
   * Lets each of the processes reach all others. All of them call it, and succeed or fail alike.
   * They listen on outside addresses only if they are on several machines.
   *
   * @param swap gives this rank's line, and returns that of each process
   */
  void introduce(long[] processes, Function<String, List<String>> swap) {
    String machine = " " + Os.CURRENT.machine().replace("\n", "");
    List<String> places = checked(swap.apply(Long.toString(local.jobId()) + machine), processes);
    long[] jobIds =
        places.stream().mapToLong(place -> Long.parseLong(place.split(" ", 2)[0])).toArray();
    String card;
    try {
      checkNoClash(processes, jobIds);
      card = network().listen(!places.stream().allMatch(place -> place.endsWith(machine)));
    } catch (MpiException e) {
      card = FAILED + e.explanation().replace('\n', ' ');
    }
    List<String> cards = checked(swap.apply(card), processes);
    for (int i = 0; i < processes.length; i++) {
      if (jobIds[i] != local.jobId()) {
        local.engine().outsiders().expect(processes[i], jobIds[i]);
        network().introduce(processes[i], cards.get(i));
      }
    }
  }

  private static List<String> checked(List<String> lines, long[] processes) {
    if (lines.size() != processes.length) {
      throw CreationErrors.garbledIntroduction();
    }
    for (String line : lines) {
      if (line.startsWith(FAILED)) {
        throw new MpiException(ErrorClass.OTHER, line.substring(FAILED.length()));
      }
    }
    return lines;
  }

  private void checkNoClash(long[] processes, long[] jobIds) {
    Map<Integer, Long> known = local.engine().outsiders().jobIds();
    known.put(Processes.job(local.engine().self()), local.jobId());
    for (int i = 0; i < processes.length; i++) {
      Long earlier = known.putIfAbsent(Processes.job(processes[i]), jobIds[i]);
      if (earlier != null && earlier != jobIds[i]) {
        throw CreationErrors.jobsClash();
      }
    }
  }

  private synchronized TcpNetwork network() {
    TcpNetwork started = network;
    if (started == null) {
      Engine engine = local.engine();
      started = new TcpNetwork(engine.self(), engine.routes().doorbell(), new Sieve());
      network = started;
      engine.outsiders().reachThrough(started);
    }
    return started;
  }

  /** The end of a process that nothing holds is no concern of this rank's. */
  private final class Sieve implements Losses {
    @Override
    public void processEnded(long process, String explanation) {
      if (matters(process)) {
        losses.processEnded(process, explanation);
      }
    }

    @Override
    public void hostLost(long process, String explanation) {
      if (matters(process)) {
        losses.hostLost(process, explanation);
      }
    }

    private boolean matters(long process) {
      boolean isHeld =
          process == local.engine().self() || local.engine().outsiders().isHeld(process);
      if (!isHeld) {
        Objects.requireNonNull(network).excuse(process);
      }
      return isHeld;
    }
  }
}
