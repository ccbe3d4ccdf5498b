package org.gamelan.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Phaser;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.gamelan.Mpi;
import org.gamelan.diagnosis.RankThreads;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.startup.JobManager;

/** A launcher in miniature. */
final class Launch {
  private final String name = "job" + System.nanoTime();
  private final String[] cards;
  private final IntUnaryOperator hostOf;
  private final boolean tolerant;
  private final Set<Integer> dead = ConcurrentHashMap.newKeySet();
  private final List<IntConsumer> mourners = new CopyOnWriteArrayList<>();
  private final Phaser barrier;
  private final List<Mpi> started = new CopyOnWriteArrayList<>();
  private final CompletableFuture<MpiException> firstFailure = new CompletableFuture<>();

  Launch(int ranks, IntUnaryOperator hostOf, boolean tolerant) {
    this.tolerant = tolerant;
    this.hostOf = hostOf;
    cards = new String[ranks];
    barrier = new Phaser(ranks);
  }

  void run(Mpi.Program program) throws InterruptedException {
    var threads = new ArrayList<Thread>();
    var strangers = new RankThreads.Strangers();
    for (int i = 0; i < cards.length; i++) {
      int rank = i;
      threads.add(
          Thread.ofPlatform()
              .group(new RankThreads("rank-" + rank, strangers))
              .daemon()
              .name("rank-" + rank)
              .start(() -> run(rank, program)));
    }
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      fail(new MpiException(ErrorClass.PROC_ABORTED, "out of time"));
      throw e;
    }
    if (firstFailure.isDone() || !dead.isEmpty()) {
      started.forEach(mpi -> mpi.world().endpoint().engine().close());
    }
    if (firstFailure.isDone()) {
      throw firstFailure.join();
    }
  }

  private void run(int rank, Mpi.Program program) {
    try {
      Mpi mpi = Mpi.start(new Manager(rank));
      started.add(mpi);
      barrier.arriveAndAwaitAdvance();
      program.run(mpi.world());
      if (!dead.contains(rank)) {
        mpi.close();
      }
    } catch (Throwable t) {
      if (dead.contains(rank)) {
        return;
      }
      fail(
          t instanceof MpiException e && e.isPlaced()
              ? e
              : new MpiException(ErrorClass.PROC_ABORTED, "rank " + rank + " threw " + t, t));
    }
  }

  void kill(int rank) {
    dead.add(rank);
    for (Mpi mpi : started) {
      if (mpi.world().rank() == rank) {
        mpi.world().endpoint().engine().fail(new MpiException(ErrorClass.OTHER, "killed"));
      }
    }
    mourners.forEach(mourner -> mourner.accept(rank));
  }

  private void fail(MpiException failure) {
    firstFailure.complete(failure);
    barrier.forceTermination();
    var notice = new MpiException(ErrorClass.PROC_ABORTED, "the job has failed.");
    started.forEach(mpi -> mpi.world().endpoint().engine().fail(notice));
  }

  private final class Manager implements JobManager {
    private final int rank;

    Manager(int rank) {
      this.rank = rank;
    }

    @Override
    public int rank() {
      return rank;
    }

    @Override
    public int size() {
      return cards.length;
    }

    @Override
    public String jobName() {
      return name;
    }

    @Override
    public int programIndex() {
      return 0;
    }

    @Override
    public int universeSize() {
      return cards.length;
    }

    @Override
    public String compartment() {
      return "host" + hostOf.applyAsInt(rank);
    }

    @Override
    public List<String> exchange(String card) {
      cards[rank] = card;
      barrier();
      List<String> all = List.of(cards);
      barrier();
      return all;
    }

    @Override
    public void barrier() {
      barrier.arriveAndAwaitAdvance();
    }

    @Override
    public boolean toleratesFaults() {
      return tolerant;
    }

    @Override
    public void whenRankDies(IntConsumer action) {
      mourners.add(action);
    }

    @Override
    public void finish() {}

    @Override
    public void abort(int status, String reason) {
      var aborted =
          new MpiException(
              ErrorClass.PROC_ABORTED,
              "rank " + rank + " aborted with status " + status + ": " + reason);
      fail(aborted);
      throw aborted;
    }
  }
}
