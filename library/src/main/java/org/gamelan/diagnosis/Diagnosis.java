package org.gamelan.diagnosis;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Sleeper;
import org.gamelan.settings.Setting;
import org.jspecify.annotations.Nullable;

/** One rank's diagnosis. Until a thread has been parked for long, it costs and loads nothing. */
public final class Diagnosis implements LongSupplier {
  /** How the report of a deadlock begins. */
  public static final String DEADLOCK = "Deadlock: no rank can go on.";

  private final LocalRank local;
  private final Context world;
  private final Consumer<String> onDeadlock;
  private final long stallNanos;
  private volatile Thread main = Thread.currentThread();
  private volatile @Nullable RankThreads threads;
  private @Nullable DeadlockWatch watch;

  /** The leader of the search gives its report to {@code onDeadlock} before any rank throws it. */
  public Diagnosis(LocalRank local, Context world, Consumer<String> onDeadlock) {
    this.local = local;
    this.world = world;
    this.onDeadlock = onDeadlock;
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
        watch = new DeadlockWatch(local, world, threads, stallNanos, onDeadlock);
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

  /** Where the rank stands now, for {@link Table#add(byte[])}. Any thread may ask. */
  public byte[] standing() {
    return Wire.bytes(Standing.of(local, main));
  }

  /** Whether the first line of an error's text announces a deadlock. */
  public static boolean isDeadlock(String error) {
    return firstLine(error).endsWith(DEADLOCK);
  }

  /**
   * Whether an error is what ranks get when another leaves its calls with an exception. That
   * exception, which may still be on its way, is then the better report.
   */
  public static boolean mayBeConsequence(String error) {
    String line = firstLine(error);
    return isDeadlock(error) || (line.contains("MPI_ERR_") && line.contains(" finalized "));
  }

  private static String firstLine(String text) {
    return text.lines().findFirst().orElse("");
  }
}
