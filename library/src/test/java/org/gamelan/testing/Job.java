package org.gamelan.testing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntUnaryOperator;
import org.gamelan.Mpi;
import org.gamelan.diagnosis.RankThreads;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.startup.JobManager;

/** The transports that a test can run its ranks on. Every run has a time limit. */
public enum Job {
  /** {@link Mpi#run}. */
  THREADS {
    @Override
    void runWithoutLimit(int ranks, Mpi.Program program) {
      Mpi.run(ranks, program);
    }
  },

  /** The start-up and the mappings of separate processes, with every rank in this one. */
  SHARED_MEMORY {
    @Override
    void runWithoutLimit(int ranks, Mpi.Program program) throws Exception {
      new Launch(ranks, _ -> 0).run(program);
    }
  },

  /** Every rank on a host of its own, as far as it can tell. */
  TCP {
    @Override
    void runWithoutLimit(int ranks, Mpi.Program program) throws Exception {
      new Launch(ranks, rank -> rank).run(program);
    }
  },

  /** Hosts with several ranks each, which are not all next to each other: 0 0 1 1 2 0 0 1 … */
  HOSTS {
    @Override
    void runWithoutLimit(int ranks, Mpi.Program program) throws Exception {
      new Launch(ranks, rank -> rank % 5 / 2).run(program);
    }
  };

  private static final Duration LIMIT = Duration.ofSeconds(50);

  abstract void runWithoutLimit(int ranks, Mpi.Program program) throws Exception;

  /** Runs the program on each transport in turn. */
  public static void runOnAll(int ranks, Mpi.Program program) {
    for (Job job : values()) {
      job.run(ranks, program);
    }
  }

  /** For what needs all ranks to share memory. */
  public static void runOnOneHost(int ranks, Mpi.Program program) {
    THREADS.run(ranks, program);
    SHARED_MEMORY.run(ranks, program);
  }

  /** Throws the first failure of any rank. */
  public void run(int ranks, Mpi.Program program) {
    var outcome = new CompletableFuture<Void>();
    Thread runner =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  try {
                    runWithoutLimit(ranks, program);
                    outcome.complete(null);
                  } catch (Throwable t) {
                    outcome.completeExceptionally(t);
                  }
                });
    try {
      outcome.get(LIMIT.toSeconds(), TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof MpiException failure) {
        throw failure;
      }
      throw new AssertionError(e.getCause());
    } catch (TimeoutException | InterruptedException e) {
      String stacks = rankStacks();
      runner.interrupt();
      throw new AssertionError(this + " did not finish.\n" + stacks, e);
    }
  }

  private static String rankStacks() {
    var text = new StringBuilder();
    Thread.getAllStackTraces()
        .forEach(
            (thread, frames) -> {
              if (thread.getName().startsWith("rank-")) {
                text.append(thread.getName()).append('\n');
                List.of(frames).forEach(frame -> text.append("  ").append(frame).append('\n'));
              }
            });
    return text.toString();
  }

  /** A launcher in miniature. */
  private static final class Launch {
    private final String name = "job" + System.nanoTime();
    private final String[] cards;
    private final IntUnaryOperator hostOf;
    private final Phaser barrier;
    private final List<Mpi> started = new CopyOnWriteArrayList<>();
    private final CompletableFuture<MpiException> firstFailure = new CompletableFuture<>();

    Launch(int ranks, IntUnaryOperator hostOf) {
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
      if (firstFailure.isDone()) {
        started.forEach(mpi -> mpi.world().endpoint().engine().close());
        throw firstFailure.join();
      }
    }

    private void run(int rank, Mpi.Program program) {
      try {
        Mpi mpi = Mpi.start(new Manager(rank));
        started.add(mpi);
        barrier.arriveAndAwaitAdvance();
        program.run(mpi.world());
        mpi.close();
      } catch (Throwable t) {
        fail(
            t instanceof MpiException e && e.isPlaced()
                ? e
                : new MpiException(ErrorClass.PROC_ABORTED, "rank " + rank + " threw " + t, t));
      }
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
}
