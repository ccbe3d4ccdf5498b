package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs that start and meet each other across hosts. */
@ExtendWith(Cluster.Shared.class)
class SpawnTest {
  @ParameterizedTest
  @EnumSource(names = {"MPIEXEC_OVER_SSH", "HYDRA", "SRUN_PMI2"})
  void childrenStartOnTheHostThatIsNamed(Launcher launcher, Cluster cluster) throws Exception {
    // A step may use only the nodes of its allocation, and as many as its variables say.
    Command job =
        launcher == Launcher.SRUN_PMI2
            ? cluster
                .slurm("salloc", "--quiet", "--nodelist=node[1-2]", "--ntasks=4")
                .with("env", "SLURM_NNODES=1", "SLURM_JOB_NUM_NODES=1")
                .with("srun", "--quiet", "--mpi=pmi2", "-N1", "-n2", "--nodelist=node1")
            : launcher.job(cluster, 2);
    assertThat(
            job.with(cluster.programs().java(Offshoot.class, "spawn", "node2"))
                .run()
                .failed(0)
                .lines())
        .containsExactlyInAnyOrder(
            "SPAWN",
            "SPAWN",
            "[0 [spawn] on node1, 0 [spawn] on node1, 0 [it's] on node2, 1 [a b] on node2]");
  }

  @Test
  void aLauncherThatCannotSpawnSaysSo(Cluster cluster) throws Exception {
    Result result =
        Launcher.SRUN_PMIX
            .job(cluster, 2)
            .with(cluster.programs().java(Offshoot.class, "spawn", "node2"))
            .run();
    assertThat(result.status()).isNotZero();
    assertThat(result.err()).contains("MPI_ERR_SPAWN", "launcher cannot spawn");
  }

  @Test
  void jobsOnTwoHostsFindEachOtherByName(Cluster cluster) {
    String names = "GAMELAN_NAMES_FOLDER=" + cluster.folder().resolve("names");
    try (var server =
        cluster
            .node(1)
            .command("env", names)
            .with(cluster.programs().java(Offshoot.class, "serve"))
            .start()) {
      cluster
          .node(2)
          .command("env", names, "mpiexec", "-n", 2)
          .with(cluster.programs().java(Offshoot.class, "call"))
          .run()
          .succeeded();
      assertThat(server.finish().succeeded().lines())
          .containsExactly("[0 [serve] on node1, 0 [call] on node2, 0 [call] on node2]");
    }
  }
}
