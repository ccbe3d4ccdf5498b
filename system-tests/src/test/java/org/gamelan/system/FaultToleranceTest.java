package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.MpiException;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Real ranks that are killed. {@code -Dsoak.farms=100} makes that many runs of each kind. */
class FaultToleranceTest {
  private static final int RUNS = Integer.getInteger("soak.farms", 2);
  private static final int RANKS = 4;
  private static final Pattern RANK = Pattern.compile("Rank \\d+ is process (\\d+)");

  /** Does nothing but agree and shrink, until so many ranks are left. */
  static final class Quorum {
    private Quorum() {}

    static void main(String[] arguments) {
      try (var mpi = Mpi.start()) {
        Communicator left = mpi.world();
        IO.println("Rank " + left.rank() + " is process " + ProcessHandle.current().pid());
        var history = new StringBuilder("history");
        for (long round = 0; left.size() > Integer.parseInt(arguments[0]); round++) {
          try {
            left.agree(true);
          } catch (MpiException e) {
            history.append(" failed in ").append(round);
          }
          Communicator next = left.shrink();
          history.append(next.size() < left.size() ? " " + next.size() + " in " + round : "");
          left = next;
        }
        IO.println(history);
      }
    }
  }

  /** Rank 1 ends as the argument says, and the others then meet in a barrier. */
  static final class Careless {
    private Careless() {}

    static void main(String[] arguments) {
      try (var mpi = Mpi.start()) {
        var world = mpi.world();
        world.shrink();
        if (arguments[0].equals("all") || (world.rank() == 1 && arguments[0].equals("one"))) {
          Runtime.getRuntime().halt(9);
        }
        world.barrier();
      }
    }
  }

  private static Command tolerant(int run, Object... words) {
    return Command.mpiexec("--fault-tolerant", "-n", RANKS)
        .with(words)
        .env("GAMELAN_TRANSPORT", run % 2 == 0 ? "auto" : "tcp")
        .limit(Duration.ofSeconds(90));
  }

  private static Object[] java(Class<?> main, Object argument) {
    return new Object[] {"java", "-cp", Command.testClasses(), main.getName(), argument};
  }

  private static Stream<DynamicTest> runs(ThrowingConsumer<Integer> body) {
    return DynamicTest.stream(IntStream.range(0, RUNS).boxed(), run -> "run " + run, body);
  }

  /** The second death often comes while the others recover from the first. */
  private static Result kill(Command command, int victims, int run) throws InterruptedException {
    var random = new Random(new SplittableRandom(run).nextLong());
    try (var job = command.start()) {
      String output = job.awaitOutput(text -> RANK.matcher(text).results().count() == RANKS);
      List<Long> ranks = new ArrayList<>();
      RANK.matcher(output).results().forEach(rank -> ranks.add(Long.valueOf(rank.group(1))));
      Collections.shuffle(ranks, random);
      for (int i = 0; i < victims; i++) {
        Thread.sleep(random.nextInt(i == 0 ? 400 : 60));
        ProcessHandle.of(ranks.get(i)).ifPresent(ProcessHandle::destroyForcibly);
      }
      Result result = job.finish();
      assertThat(result.status()).as(result.err()).isZero();
      assertThat(result.err().lines())
          .isNotEmpty()
          .allMatch(line -> line.contains("SIGKILL") && line.endsWith("The job goes on."));
      return result;
    }
  }

  @TestFactory
  Stream<DynamicTest> theFarmsAnswerIsRightWhoeverIsKilled() {
    return runs(
        run -> {
          Command farm = tolerant(run, Command.ROOT.resolve("examples/TaskFarm.java"), 500);
          Result result = kill(farm, 1 + (run + 1) / 2 % 2, run);
          assertThat(result.lines().stream().filter(line -> line.startsWith("There are")))
              .containsOnly("There are 348513 primes below 5000000");
        });
  }

  @TestFactory
  Stream<DynamicTest> survivorsOfDeathsDuringAgreeAndShrinkSawTheSame() {
    return runs(
        run -> {
          Result result = kill(tolerant(run, java(Quorum.class, RANKS - 2)), 2, run);
          List<String> histories =
              result.lines().stream().filter(line -> line.startsWith("history")).toList();
          assertThat(histories).hasSize(RANKS - 2).containsOnly(histories.getFirst());
        });
  }

  @Test
  void aDeathThatTheProgramDoesNotHandleFailsTheJob() {
    tolerant(0, java(Careless.class, "one"))
        .run()
        .failed(1, "MPI_ERR_PROC_FAILED", "rank 1 has died", "exited with status 9");
  }

  @Test
  void aJobWithNoSurvivorFails() {
    tolerant(0, java(Careless.class, "all")).run().failed(9, "so the job was ended");
  }
}
