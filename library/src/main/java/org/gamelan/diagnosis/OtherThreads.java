package org.gamelan.diagnosis;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.stream.Collectors;
import org.gamelan.messaging.Sleeper;
import org.jspecify.annotations.Nullable;

/** Judges whether any thread besides those parked in MPI could still set a rank going. */
final class OtherThreads {
  /** The JVM's housekeeping, and this library's. */
  private static final List<String> HARMLESS =
      List.of(
          "gamelan-",
          "DestroyJavaVM",
          "Reference Handler",
          "Finalizer",
          "Signal Dispatcher",
          "Notification Thread",
          "Common-Cleaner",
          "Cleaner-",
          "Attach Listener",
          "JDWP ",
          "JFR ");

  private static final String UNBLOCKER = "VirtualThread-unblocker";

  private final Set<Thread> parked;
  private final @Nullable RankThreads rank;
  private final List<Long> waiting = new ArrayList<>();
  private boolean busy;
  private String doubt = "";

  /**
   * Looks at the threads now.
   *
   * @param rank null if the rank has the JVM to itself
   * @param surroundings whether to look also at the threads that are no rank's
   */
  OtherThreads(List<Sleeper> sleepers, @Nullable RankThreads rank, boolean surroundings) {
    this.parked = sleepers.stream().map(Sleeper::thread).collect(Collectors.toSet());
    this.rank = rank;
    if (parked.stream().anyMatch(Thread::isVirtual)) {
      doubt = "virtual threads";
    }
    for (Thread thread : all()) {
      RankThreads home = rank == null ? null : RankThreads.of(thread);
      if ((home == rank || (home == null && surroundings)) && !busy && matters(thread)) {
        judge(thread, home == rank);
      }
    }
  }

  /** The JVM's platform threads. */
  static List<Thread> all() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    var threads = new Thread[root.activeCount() + 16];
    int count;
    while ((count = root.enumerate(threads)) == threads.length) {
      threads = new Thread[2 * count];
    }
    return Arrays.asList(threads).subList(0, count);
  }

  private boolean matters(Thread thread) {
    return !parked.contains(thread) && HARMLESS.stream().noneMatch(thread.getName()::startsWith);
  }

  private void judge(Thread thread, boolean own) {
    StackTraceElement[] stack = thread.getStackTrace();
    Thread.State state = thread.getState();
    boolean timed = state == Thread.State.TIMED_WAITING;
    boolean untimed = state == Thread.State.WAITING || state == Thread.State.BLOCKED;
    boolean shared = thread instanceof ForkJoinWorkerThread || isPlatformsOwn(stack);
    if (!own && !shared && rank != null && rank.isUnrelated(thread)) {
      return;
    }
    if (thread.getName().equals(UNBLOCKER) || thread.getName().endsWith("Poller")) {
      doubt(own || !thread.getName().equals(UNBLOCKER), "virtual threads");
    } else if (isIdleWorker(stack)) {
      // Whoever hosts the job, such as a test runner, keeps its own timers on daemons.
      boolean timer = timed && has(stack, "$DelayedWorkQueue", "take") && !thread.isDaemon();
      doubt(own || timer, thread.getName(), "an idle pool");
      if (own || !thread.isDaemon() || shared) {
        waiting.add(thread.threadId());
      }
    } else if (has(stack, ".DelayScheduler", "run")) {
      doubt(own || !untimed, thread.getName(), "a timer");
    } else if (untimed
        && !has(stack, ".ProcessImpl", "waitFor")
        && !has(stack, ".Continuation", "run")) {
      waiting.add(thread.threadId());
    } else if (own) {
      busy = true;
    } else {
      doubt(true, thread.getName(), "a thread outside the job");
    }
  }

  private void doubt(boolean holds, String thread, String kind) {
    doubt(holds, kind + " (\"" + thread + "\")");
  }

  private void doubt(boolean holds, String why) {
    if (holds && doubt.isEmpty()) {
      doubt = why;
    }
  }

  /** Whether it is one of the JDK's threads that serve everybody. */
  private static boolean isPlatformsOwn(StackTraceElement[] stack) {
    return has(stack, ".DelayScheduler", "run") || has(stack, ".InnocuousThread", "run");
  }

  static boolean isIdleWorker(StackTraceElement[] stack) {
    return has(stack, ".ThreadPoolExecutor", "getTask") || has(stack, ".ForkJoinPool", "awaitWork");
  }

  private static boolean has(StackTraceElement[] stack, String classEnding, String method) {
    for (StackTraceElement frame : stack) {
      if (frame.getMethodName().equals(method) && frame.getClassName().endsWith(classEnding)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a thread of the rank runs, or will when its time is up. */
  boolean isBusy() {
    return busy;
  }

  /** What might still act though nothing shows it; empty if there is no such thing. */
  String doubt() {
    return doubt;
  }

  /** Changes whenever a waiting thread has run: two that take turns can both seem to wait. */
  long stamp() {
    long[] ids = waiting.stream().mapToLong(id -> id).toArray();
    long stamp = 0;
    if (ids.length > 0) {
      for (ThreadInfo info : ManagementFactory.getThreadMXBean().getThreadInfo(ids)) {
        stamp +=
            info == null ? 0 : info.getThreadId() + info.getWaitedCount() + info.getBlockedCount();
      }
    }
    return stamp;
  }
}
