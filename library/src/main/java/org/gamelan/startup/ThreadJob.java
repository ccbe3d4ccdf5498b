package org.gamelan.startup;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.gamelan.diagnosis.Diagnosis;
import org.gamelan.diagnosis.RankThreads;
import org.gamelan.diagnosis.Reports;
import org.gamelan.diagnosis.Warnings;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;
import org.gamelan.transport.Processes;
import org.gamelan.transport.shm.ThreadHost;

/** A job whose ranks are threads of this process. The first failure ends it, and is its report. */
public final class ThreadJob {
  /** The most ranks: each takes two threads. */
  public static final int MOST_RANKS = 4096;

  /** How long a failed job waits for ranks that are busy outside MPI. */
  private static final Duration GRACE = Duration.ofSeconds(2);

  private static final long DEFERENCE_MILLIS = 700;

  /** What each rank runs, to the end of its finalizing. */
  public interface Body {
    void run(Startup rank) throws Exception;
  }

  private final List<ThreadHost> hosts = new ArrayList<>();
  private final List<Startup> ranks = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final CompletableFuture<Void> outcome = new CompletableFuture<>();
  private final Warnings warnings = new Warnings();
  private final AtomicInteger running;
  private final CountDownLatch ending;

  private ThreadJob(int size) {
    running = new AtomicInteger(size);
    ending = new CountDownLatch(size);
  }

  /** Returns when every rank has, or throws the first failure. */
  public static void run(int size, Body body) {
    if (size < 1 || size > MOST_RANKS) {
      throw new MpiException(
          ErrorClass.ARG,
          "a job of %d ranks was asked for. Give 1 to %d.".formatted(size, MOST_RANKS));
    }
    Setting.checkAll();
    var job = new ThreadJob(size);
    try {
      job.start(size, body);
    } catch (RuntimeException | Error e) {
      job.fail(
          e instanceof MpiException known
              ? known
              : failure("the ranks could not be started: " + e, e));
    }
    job.await();
  }

  private void start(int size, Body body) {
    long jobId = Startup.newJobId();
    List<Wiring> wirings = wire(Processes.ofJob(jobId, size));
    var reports =
        new Reports() {
          @Override
          public void warn(int rank, String deed) {
            warnings.add(rank, deed);
          }
        };
    var strangers = new RankThreads.Strangers();
    for (int i = 0; i < size; i++) {
      int rank = i;
      var startup =
          new Startup(
              wirings.get(rank),
              jobId,
              (reason, status) -> abort(rank, status, reason),
              0,
              size,
              reports,
              () -> {});
      ranks.add(startup);
      var group = new RankThreads("rank-" + rank, strangers);
      threads.add(
          Thread.ofPlatform()
              .group(group)
              .daemon()
              .name(group.getName())
              .unstarted(() -> runRank(rank, body)));
    }
    threads.forEach(Thread::start);
  }

  private List<Wiring> wire(long[] job) {
    boolean apart = job.length > 1 && Wiring.forcesTcp();
    var wirings = new ArrayList<Wiring>();
    for (int i = 0; i < job.length; i++) {
      int rank = i;
      if (apart || rank == 0) {
        hosts.add(new ThreadHost(apart ? new long[] {job[rank]} : job));
      }
      var losses = new LossWatch((reason, status) -> abort(rank, status, reason), false);
      wirings.add(Wiring.threads(hosts.getLast(), apart ? 0 : rank, job, losses));
    }
    if (apart) {
      try {
        Wiring.connectOverTcp(wirings);
      } catch (MpiException e) {
        wirings.forEach(wiring -> wiring.routes().close());
        throw e;
      }
    }
    return wirings;
  }

  private void runRank(int rank, Body body) {
    try {
      body.run(ranks.get(rank));
      ending.countDown();
      if (running.decrementAndGet() == 0) {
        outcome.complete(null);
      }
    } catch (Throwable t) {
      failOrDefer(
          t instanceof MpiException e && e.isPlaced()
              ? e
              : failure("rank " + rank + " threw " + t, t));
    }
  }

  /** A deadlock wakes every rank, and one may turn out to have been throwing before. */
  private void failOrDefer(MpiException failure) {
    if (Diagnosis.isDeadlock(failure.explanation())) {
      ending.countDown();
      try {
        var _ = ending.await(DEFERENCE_MILLIS, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    fail(failure);
  }

  private void abort(int rank, int status, String reason) {
    var aborted =
        new MpiException(
            ErrorClass.PROC_ABORTED,
            "rank %d aborted with status %d%s"
                .formatted(rank, status, reason.isEmpty() ? "." : ": " + reason));
    fail(aborted);
    throw aborted;
  }

  private static MpiException failure(String explanation, Throwable cause) {
    return new MpiException(ErrorClass.PROC_ABORTED, explanation, cause);
  }

  private void fail(MpiException first) {
    if (outcome.completeExceptionally(first)) {
      var notice = failure("the job has failed. " + first.getMessage(), first);
      ranks.forEach(rank -> rank.local().engine().fail(notice));
    }
  }

  private void await() {
    try {
      outcome.get();
      hosts.forEach(ThreadHost::release);
      warnings.text().ifPresent(System.err::println);
    } catch (InterruptedException e) {
      fail(failure("the thread that ran the job was interrupted.", e));
      try {
        await();
      } finally {
        Thread.currentThread().interrupt();
      }
    } catch (ExecutionException e) {
      stopRanks();
      throw (MpiException) Objects.requireNonNull(e.getCause());
    }
  }

  private void stopRanks() {
    long deadline = System.nanoTime() + GRACE.toNanos();
    threads.forEach(Thread::interrupt);
    try {
      for (Thread thread : threads) {
        if (thread.isAlive()) {
          thread.join(Duration.ofNanos(deadline - System.nanoTime()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    ranks.forEach(Startup::closeEngine);
  }
}
