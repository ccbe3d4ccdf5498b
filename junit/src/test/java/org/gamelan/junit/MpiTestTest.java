package org.gamelan.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.gamelan.Mpi;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.opentest4j.AssertionFailedError;

class MpiTestTest {
  private static final String QUICK = "-XX:TieredStopAtLevel=1";

  private boolean isPrepared;

  @BeforeEach
  void prepare() {
    isPrepared = true;
  }

  private static long processesOf(Communicator world) {
    return LongStream.of(world.allgather(ProcessHandle.current().pid())).distinct().count();
  }

  @MpiTest(ranks = {1, 2, 5})
  void threadsAreTheDefault(Communicator world, TestInfo test, Mpi mpi) {
    assertThat(isPrepared).isTrue();
    assertThat(mpi.world()).isSameAs(world);
    assertThat(test.getDisplayName()).startsWith(world.allreduce(1, Op.SUM) + " rank");
    assertThat(processesOf(world)).isOne();
  }

  @Nested
  class Inner {
    @MpiTest(
        ranks = 3,
        processes = true,
        options = {QUICK, "-Dflavour=mint"})
    void processesArePreparedAndShareAFolder(Communicator world, @TempDir Path folder)
        throws IOException {
      assertThat(isPrepared).isTrue();
      assertThat(System.getProperty("flavour")).isEqualTo("mint");
      Files.createFile(folder.resolve("rank " + world.rank()));
      assertThat(processesOf(world)).isEqualTo(3);
      assertThat(folder.toFile().list()).hasSize(3);
    }
  }

  /** Tests that go wrong. Runners pass over a static nested class. */
  @SuppressWarnings("JUnitMalformedDeclaration")
  static class Wrong {
    private static void failWhileOthersWait(Communicator world) {
      assertEquals(7, world.rank() == 1 ? 8 : 7);
      world.barrier();
    }

    private static void waitForEachOther(Communicator world) {
      world.receive(new int[1], 1 - world.rank(), 7);
    }

    @MpiTest(ranks = {1, 3})
    void assertion(Communicator world) {
      failWhileOthersWait(world);
    }

    @MpiTest(processes = true, options = QUICK)
    void assertionInProcess(Communicator world) {
      failWhileOthersWait(world);
    }

    @MpiTest
    void deadlock(Communicator world) {
      waitForEachOther(world);
    }

    @MpiTest(processes = true, options = QUICK)
    void deadlockOfProcesses(Communicator world) {
      waitForEachOther(world);
    }

    @MpiTest
    void exception(Communicator world) throws IOException {
      if (world.rank() == 1) {
        throw new IOException("no input");
      }
      world.barrier();
    }

    @MpiTest
    void mistake(Communicator world) {
      world.send(new int[1], world.rank() == 1 ? 9 : Mpi.PROC_NULL, 0);
    }

    @MpiTest
    void assumption(Communicator world) {
      assumeTrue(world.rank() == 0);
      world.barrier();
    }

    @MpiTest(ranks = 1, processes = true, options = QUICK)
    void exit(Communicator world) {
      System.exit(0);
    }

    @MpiTest
    @Timeout(1)
    void endless(Communicator world) throws InterruptedException {
      Thread.sleep(60_000);
    }

    @MpiTest(ranks = 1, processes = true, options = QUICK)
    @Timeout(1)
    void endlessProcess(Communicator world) throws InterruptedException {
      Thread.sleep(60_000);
    }

    @MpiTest(ranks = {2, 0})
    void noRanks() {}

    @MpiTest(options = "-Xmx1g")
    void optionsForThreads() {}
  }

  private static List<TestExecutionResult> results(String name) {
    var method =
        Stream.of(Wrong.class.getDeclaredMethods()).filter(each -> each.getName().equals(name));
    return EngineTestKit.engine("junit-jupiter")
        .selectors(selectMethod(Wrong.class, method.findAny().orElseThrow()))
        .execute()
        .allEvents()
        .finished()
        .map(event -> event.getRequiredPayload(TestExecutionResult.class))
        .filter(result -> result.getStatus() != Status.SUCCESSFUL)
        .toList();
  }

  private static Throwable failure(String name) {
    List<TestExecutionResult> results = results(name);
    assertThat(results).extracting(TestExecutionResult::getStatus).containsExactly(Status.FAILED);
    return results.getFirst().getThrowable().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"assertion, 3", "assertionInProcess, 2"})
  void failedAssertionNamesItsRankAndKeepsItsValues(String name, int ranks) {
    assertThat(failure(name))
        .hasMessage("rank 1 of " + ranks + ": expected: <7> but was: <8>")
        .hasStackTraceContaining("failWhileOthersWait")
        .isInstanceOfSatisfying(
            AssertionFailedError.class, e -> assertThat(e.getActual().getValue()).isEqualTo(8));
  }

  @ParameterizedTest
  @ValueSource(strings = {"deadlock", "deadlockOfProcesses"})
  void deadlockFailsWithTheDiagnosis(String name) {
    assertThat(failure(name))
        .isInstanceOf(MpiException.class)
        .hasMessageContainingAll("Deadlock", "(from 1, tag 7) at MpiTestTest.java:");
  }

  @ParameterizedTest
  @CsvSource({
    "exception, rank 1 of 2 threw java.io.IOException: no input",
    "mistake, MPI_ERR_RANK on rank 1 in send",
    "exit, without finalizing",
    "noRanks, from 1 to 4096",
    "optionsForThreads, Add processes = true",
    "endless, timed out",
    "endlessProcess, timed out"
  })
  void failureSaysWhatHappenedAndLeavesNoProcess(String name, String text) {
    assertThat(failure(name)).hasMessageContaining(text);
    assertThat(ProcessHandle.current().descendants()).isEmpty();
  }

  @Test
  void failedAssumptionOnOneRankSkipsTheTest() {
    assertThat(results("assumption"))
        .extracting(TestExecutionResult::getStatus)
        .containsExactly(Status.ABORTED);
  }
}
