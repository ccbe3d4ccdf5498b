package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The same plain {@code java} commands under every launcher. */
@ExtendWith(Cluster.Shared.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class LaunchersTest {
  private static final List<String> PICTURES = List.of("heat.png", "sharpened.png");

  private final Cluster cluster;
  private List<String> expected = List.of();

  LaunchersTest(Cluster cluster) {
    this.cluster = cluster;
  }

  @BeforeAll
  void runTheExamplesOnOneHost() throws IOException {
    expected = answers(cluster.head().command("mpiexec", "-n", 8));
    assertThat(expected)
        .contains(
            "Hello from rank 7 of 8",
            "rank 7 on head has the sum 28",
            "the first session has the sum 28",
            "the last session has the sum 28");
  }

  /** What the examples print and draw, less how the work happened to be shared. */
  private List<String> answers(Command job) throws IOException {
    Result result = job.with(cluster.programs().java(ExampleTour.class)).run();
    var answers = new ArrayList<>(result.failed(0).lines());
    answers.removeIf(line -> line.startsWith("Pieces by rank"));
    for (String name : PICTURES) {
      Path picture = cluster.folder().resolve(name);
      answers.add(name + " " + Arrays.hashCode(Files.readAllBytes(picture)));
      Files.delete(picture);
    }
    return answers;
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HYDRA_PORT")
  void theExamplesGiveTheSameAnswersOnFourHosts(Launcher launcher) throws Exception {
    var onNodes = new ArrayList<>(expected);
    for (int rank = 0; rank < 8; rank++) {
      String line = "rank " + rank + " on %s has the sum 28";
      Collections.replaceAll(
          onNodes, line.formatted("head"), line.formatted("node" + (rank / 2 + 1)));
    }
    assertThat(answers(launcher.job(cluster, 8))).containsExactlyInAnyOrderElementsOf(onNodes);
  }

  @ParameterizedTest
  @EnumSource(names = {"SRUN_PMI2", "HYDRA_PORT", "MPIRUN"})
  void programsForMpjExpressRun(Launcher launcher) throws Exception {
    Result result = launcher.job(cluster, 3).with(cluster.programs().mpjSum("a", "b")).run();
    assertThat(result.failed(0).lines()).containsExactly("3 a b");
  }

  @ParameterizedTest
  @EnumSource(names = {"SRUN_PMI2", "SRUN_PMIX", "HYDRA", "MPIRUN"})
  void exceptionOrExitWithoutFinalizingFailsTheJob(Launcher launcher) throws Exception {
    Result thrown = lastRank(launcher, "throw");
    assertThat(thrown.status()).isNotZero();
    assertThat(thrown.err()).contains("rank 1 on node1 threw an exception", "out of tune");
    Result left = lastRank(launcher, "exit");
    assertThat(left.status()).isNotZero();
    assertThat(left.err()).contains("rank 1 on node1 exited without finalizing MPI");
  }

  @ParameterizedTest
  @EnumSource(names = {"HYDRA", "MPIRUN"})
  void abortGivesItsCode(Launcher launcher) throws Exception {
    lastRank(launcher, "abort").failed(7, "enough");
  }

  @Test
  void deadlockIsReported() throws Exception {
    assertThat(lastRank(Launcher.HYDRA, "deadlock").failed(1).err())
        .containsIgnoringCase("deadlock");
  }

  @ParameterizedTest
  @EnumSource(names = {"HYDRA", "MPIRUN"})
  void childOfRankRunsAlone(Launcher launcher) throws Exception {
    assertThat(lastRank(launcher, "child").failed(0).lines()).containsExactly("size 1");
  }

  @Test
  void boundRanksKnowTheCoresThatTheyShare() throws Exception {
    int cores = Math.min(2, Runtime.getRuntime().availableProcessors());
    Command job = Launcher.HYDRA.job(cluster, 2).with("-bind-to", "hwthread");
    Result result = job.with(cluster.programs().java(LastRank.class, "cores")).run();
    assertThat(result.succeeded().lines()).containsExactly(Integer.toString(cores));
  }

  @Test
  void ranksDoNotOutliveTheirLaunchersProcess() throws Exception {
    Node node = cluster.node(1);
    try (var running =
        Launcher.HYDRA
            .job(cluster, 2)
            .with(cluster.programs().java(LastRank.class, "sleep"))
            .start()) {
      running.awaitOutput("asleep\n"::equals);
      node.processes("hydra_pmi_proxy").forEach(ProcessHandle::destroyForcibly);
      running.await("the ranks' end", () -> node.processes("java").isEmpty());
    }
  }

  private Result lastRank(Launcher launcher, String how) throws Exception {
    return launcher.job(cluster, 2).with(cluster.programs().java(LastRank.class, how)).run();
  }

  @Test
  void missingLibpmixIsExplained() throws Exception {
    Command job = Launcher.SRUN_PMIX.job(cluster, 2).env("GAMELAN_PMIX_LIBRARY", "/no/libpmix.so");
    Result result = job.with(cluster.programs().mpjSum()).run();
    assertThat(result.status()).isNotZero();
    assertThat(result.err()).contains("/no/libpmix.so cannot be loaded", "--mpi=pmi2");
  }
}
