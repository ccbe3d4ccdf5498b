package org.gamelan.testing;

import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;

/** The transports that a test can run its ranks on. Every run has a time limit. */
public enum Job {
  /** {@link Mpi#run}. */
  THREADS,

  /** The start-up and the mappings of separate processes, with every rank in this one. */
  SHARED_MEMORY,

  /** Every rank on a host of its own, as far as it can tell. */
  TCP,

  /** Hosts with several ranks each, which are not all next to each other: 0 0 1 1 2 0 0 1 … */
  HOSTS;

  /** A rank of a job that tolerates faults. */
  public interface Mortal {
    /** The killer makes a rank of the world stop in its tracks, and the others then hear of it. */
    void run(Communicator world, IntConsumer killer) throws Exception;
  }

  private interface Body {
    void run() throws Exception;
  }

  private static final Duration LIMIT = Duration.ofSeconds(50);

  private int hostOf(int rank) {
    return this == TCP ? rank : this == HOSTS ? rank % 5 / 2 : 0;
  }

  /** Runs the program on each transport in turn. */
  public static void runOnAll(int ranks, Mpi.Program program) {
    for (Job job : values()) {
      job.run(ranks, program);
    }
  }

  /** For what needs all ranks to share memory. */
  public static void runOnOneHost(int ranks, Mpi.Program program) {
    assumeSharedMemory(true);
    THREADS.run(ranks, program);
    SHARED_MEMORY.run(ranks, program);
  }

  /** Skips a test that needs shared memory, where {@code GAMELAN_TRANSPORT=tcp} rules it out. */
  public static void assumeSharedMemory(boolean isNeeded) {
    assumeFalse(isNeeded && Setting.TRANSPORT.value().equals("tcp"), "this needs shared memory");
  }

  /** Throws the first failure of any rank. */
  public void run(int ranks, Mpi.Program program) {
    withinLimit(
        this == THREADS
            ? () -> Mpi.run(ranks, program)
            : () -> new Launch(ranks, this::hostOf, false).run(program));
  }

  /** Runs the program as {@code mpiexec --fault-tolerant} would, on each transport that it has. */
  public static void runTolerant(int ranks, Mortal program) {
    for (Job job : List.of(SHARED_MEMORY, TCP, HOSTS)) {
      var launch = new Launch(ranks, job::hostOf, true);
      job.withinLimit(() -> launch.run(world -> program.run(world, launch::kill)));
    }
  }

  private void withinLimit(Body body) {
    var outcome = new CompletableFuture<Void>();
    Thread runner =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  try {
                    body.run();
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
}
