package org.gamelan.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Ledger;
import org.gamelan.messaging.Sleeper;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Processes;
import org.jspecify.annotations.Nullable;

/** One rank's diagnosis. Until a thread has been parked for long, it costs and loads nothing. */
public final class Diagnosis implements LongSupplier {
  /** How the report of a deadlock begins. */
  public static final String DEADLOCK = "Deadlock: no rank can go on.";

  private static final List<String> SIGNS_OF_DEPARTURE =
      List.of(" finalized ", "another rank's shared memory", "on one side or the other");

  private final LocalRank local;
  private final Context world;
  private final Reports reports;
  private final long stallNanos;
  private volatile Thread main = Thread.currentThread();
  private volatile @Nullable RankThreads threads;
  private @Nullable DeadlockWatch watch;

  public Diagnosis(LocalRank local, Context world, Reports reports) {
    this.local = local;
    this.world = world;
    this.reports = reports;
    this.stallNanos = (long) (Setting.STALL_SECONDS.positiveNumber(1) * 1e9);
  }

  /** Begins to watch, with this thread as the rank's main one. */
  public void start() {
    main = Thread.currentThread();
    threads = RankThreads.of(main);
    if (local.engine().checks()) {
      local.engine().inspection().whileIdle(this);
    }
  }

  /** The helper thread's look at the rank. Returns the nanoseconds until the next. */
  @Override
  public long getAsLong() {
    long period = stallNanos / 8;
    List<Sleeper> sleepers = local.engine().inspection().sleepers();
    long now = System.nanoTime();
    for (Sleeper sleeper : sleepers) {
      if (now - sleeper.since() < stallNanos / 2) {
        return period;
      }
    }
    if (!sleepers.isEmpty()) {
      look(sleepers);
    }
    return period;
  }

  private void look(List<Sleeper> sleepers) {
    try {
      if (watch == null) {
        watch = new DeadlockWatch(local, world, threads, stallNanos, reports);
      }
      watch.look(sleepers);
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      // Waits depend on this thread. If the engine has failed, they report that themselves.
      local.engine().inspection().whileIdle(() -> Long.MAX_VALUE);
      if (local.engine().stoppedBy() == null) {
        System.err.println("Gamelan: deadlocks are no longer looked for, after " + e);
      }
    }
  }

  /**
   * Once the engine has closed: warns of what is left undone, and throws if collectives differed.
   */
  public void reportLeftovers() {
    Engine engine = local.engine();
    Ledger ledger = engine.ledger();
    if (ledger == null) {
      return;
    }
    for (String deed : local.warnings()) {
      reports.warn(engine.worldRank(), deed);
    }
    if (engine.routes().spansHosts()) {
      for (long process : engine.inspection().refusers()) {
        reports.warn(engine.worldRank(), Leftovers.refusedBy(Processes.rank(process)));
      }
    }
    List<Ledger.Line> open = ledger.openLines();
    if (!open.isEmpty()) {
      Leftovers.warnOfRequests(open, engine.worldRank(), reports);
    }
    Map<Envelope, Long> strays = engine.inspection().strays();
    if (!strays.isEmpty()) {
      Leftovers.reportMessages(strays, local, reports);
    }
    local.directory().checkLast();
  }

  /** Where the rank stands now, for {@link Table#add(byte[])}. Any thread may ask. */
  public byte[] standing() {
    return Wire.bytes(Standing.of(local, main));
  }

  /** Whether the first line of an error's text announces a deadlock. */
  public static boolean isDeadlock(String error) {
    return firstLine(error).endsWith(DEADLOCK);
  }

  /**
   * Whether an error is what ranks get when another leaves its calls with an exception, or is
   * killed. That news, which may still be on its way, is then the better report.
   */
  public static boolean mayBeConsequence(String error) {
    String line = firstLine(error);
    return isDeadlock(error)
        || (line.contains("MPI_ERR_") && SIGNS_OF_DEPARTURE.stream().anyMatch(line::contains));
  }

  private static String firstLine(String text) {
    return text.lines().findFirst().orElse("");
  }
}
