package org.gamelan.launcher.job;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.gamelan.diagnosis.Diagnosis;
import org.gamelan.launcher.pmi.PmiJob;
import org.gamelan.launcher.pmi.RankListener;
import org.gamelan.launcher.pmi.Relatives;
import org.jspecify.annotations.Nullable;

/** Judges what happens to ranks. The job is over at the first failure, or when all have exited. */
final class Supervisor implements RankListener {
  /** How far apart a process's exit and the end of its connection may be seen. */
  private static final long SKEW_MILLIS = 700;

  /** How much later than a rank the launcher may notice a signal that was sent to both. */
  private static final long SIGNAL_SKEW_MILLIS = 200;

  /** How long a failure that may follow from another waits for that other to be reported. */
  private static final long DEFERENCE_MILLIS = 700;

  private final PmiJob job;
  private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
  private final CountDownLatch over = new CountDownLatch(1);
  private final BitSet exited = new BitSet();
  private volatile @Nullable Failure deferred;
  private volatile @Nullable Consumer<Failure> mourner;

  Supervisor(String jobName, List<Integer> programOfRank, int slots, Relatives relatives) {
    job =
        new PmiJob(jobName, programOfRank, Math.max(programOfRank.size(), slots), this, relatives);
  }

  PmiJob job() {
    return job;
  }

  /** From now on a rank that dies does not end the job: it is only told of, to that. */
  void tolerateFaults(Consumer<Failure> reporter) {
    mourner = reporter;
  }

  @Override
  public boolean toleratesFaults() {
    return mourner != null;
  }

  /** Returns whether the job goes on without a rank that has ended in that way. */
  private boolean outlives(int rank, Failure cause) {
    Consumer<Failure> reporter = mourner;
    if (reporter == null || over.getCount() == 0 || deferred != null) {
      return false;
    } else if (job.announceDeath(rank) && job.hasSurvivor()) {
      reporter.accept(cause);
    }
    return job.hasDied(rank) && job.hasSurvivor();
  }

  /** A host has been lost, with those ranks. */
  void lost(List<Integer> ranks, Failure cause) {
    for (int rank : ranks) {
      var own = new Failure(cause.status(), rank, "is lost, since " + cause.deed(), "");
      boolean wasOver = toleratesFaults() && hasExited(rank);
      if (!wasOver && !outlives(rank, own) && !outlivesFinalized(own)) {
        fail(cause);
      } else if (job.exited(rank) == 0) {
        over.countDown();
      }
    }
  }

  /** Ends the job. Later failures are consequences of the first, and are dropped. */
  void fail(Failure cause) {
    failure.compareAndSet(null, cause);
    over.countDown();
  }

  /** The first failure, and any deadlock that it led to, whichever was heard of first. */
  Optional<Failure> failure() {
    Failure deadlock = deferred;
    return Optional.ofNullable(failure.get())
        .map(first -> deadlock != null && deadlock.rank() < 0 ? first.followedBy(deadlock) : first);
  }

  boolean awaitEnd(long millis) throws InterruptedException {
    return over.await(millis, TimeUnit.MILLISECONDS);
  }

  /** Judges a process's exit, in the light of its last words. */
  void exited(int rank, int status) throws InterruptedException {
    markExited(rank);
    job.awaitDisconnection(rank, SKEW_MILLIS);
    if (Failure.mayBeInterruption(status)) {
      awaitEnd(SIGNAL_SKEW_MILLIS);
    }
    Failure waiting = deferred;
    if (waiting != null) {
      if (rank != waiting.rank() && Failure.isSignal(status) && !toleratesFaults()) {
        fail(Failure.exit(rank, status));
      } else if (job.exited(rank) == 0) {
        fail(waiting);
      }
    } else if (!isBearable(rank, status)) {
      fail(status == 0 ? Failure.unfinalized(rank) : Failure.exit(rank, status));
    } else if (job.exited(rank) == 0) {
      over.countDown();
    }
  }

  private boolean isBearable(int rank, int status) {
    if (job.isRunning(rank) || job.hasDied(rank)) {
      return outlives(rank, status == 0 ? Failure.unfinalized(rank) : Failure.exit(rank, status));
    }
    return status == 0
        || (Failure.isSignal(status) && outlivesFinalized(Failure.exit(rank, status)));
  }

  /** A rank that dies after finalizing may take results with it, so some other must end well. */
  private boolean outlivesFinalized(Failure cause) {
    Consumer<Failure> reporter = mourner;
    if (reporter == null || !job.hasStarted(cause.rank()) || job.isRunning(cause.rank())) {
      return false;
    }
    job.markDead(cause.rank());
    if (job.hasSurvivor()) {
      reporter.accept(cause);
    }
    return job.hasSurvivor();
  }

  private synchronized void markExited(int rank) {
    exited.set(rank);
  }

  private synchronized boolean hasExited(int rank) {
    return exited.get(rank);
  }

  @Override
  public void failed(int rank, int status, String deed, String detail) {
    var cause = new Failure(status, rank, deed, detail);
    if (Diagnosis.mayBeConsequence(detail)) {
      defer(cause);
    } else {
      fail(cause);
    }
  }

  /** Others may miss a rank that has thrown, or has been killed, before that is heard of here. */
  private synchronized void defer(Failure cause) {
    if (deferred == null) {
      CompletableFuture.delayedExecutor(DEFERENCE_MILLIS, TimeUnit.MILLISECONDS)
          .execute(() -> fail(Objects.requireNonNull(deferred)));
    }
    if (deferred == null || cause.rank() < 0) {
      deferred = cause;
    }
  }

  /** A wrapper script can outlive the MPI program in it, for which the other ranks would wait. */
  @Override
  public void disconnected(int rank) throws InterruptedException {
    if (job.isRunning(rank)
        && !awaitEnd(SKEW_MILLIS)
        && !hasExited(rank)
        && deferred == null
        && !outlives(rank, Failure.unfinalized(rank))) {
      fail(Failure.unfinalized(rank));
    }
  }

  @Override
  public void awaitedInVain(int goneRank, int waitingRank) {
    fail(Failure.absent(goneRank, job.hasStarted(goneRank), waitingRank));
  }
}
