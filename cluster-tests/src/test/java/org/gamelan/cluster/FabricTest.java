package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs whose frames MPICH's libmpi_abi carries. {@link LaunchersTest} runs the examples so. */
@ExtendWith(Cluster.Shared.class)
class FabricTest {
  private static final String LIBRARY = "GAMELAN_FABRIC_LIBRARY";

  private final Cluster cluster;

  FabricTest(Cluster cluster) {
    this.cluster = cluster;
  }

  private Command job(Launcher launcher, int ranks, Class<?> main, Object... arguments)
      throws Exception {
    return Launcher.overFabric(launcher.job(cluster, ranks))
        .env("GAMELAN_TRANSPORT", "fabric-only")
        .with(cluster.programs().java(main, arguments));
  }

  @ParameterizedTest
  @EnumSource(names = {"MPIEXEC_OVER_SSH", "SRUN_PMI2"})
  void everythingWorksAsOverTcp(Launcher launcher) throws Exception {
    Path sign = cluster.folder().resolve("finalized-" + launcher);
    assertThat(job(launcher, 3, FabricTrials.class, sign).run().failed(0).lines())
        .containsExactly("3 ranks passed over the fabric");
  }

  @Test
  void deadlockIsReportedAfterLowerRanksHaveFinalized() throws Exception {
    Result result = job(Launcher.HYDRA, 4, LateDeadlock.class).run();
    assertThat(result.status()).isNotZero();
    assertThat(result.err()).contains("Deadlock", "0, 1 have finalized", "send(to 3, tag 5)");
  }

  @ParameterizedTest
  @CsvSource({
    "throw, 1, out of tune",
    "exit, 1, exited without finalizing MPI",
    "abort, 7, enough"
  })
  void failureEndsTheJob(String how, int status, String report) throws Exception {
    job(Launcher.HYDRA, 2, LastRank.class, how).run().failed(status, "rank 1 on node1", report);
  }

  @Test
  void launcherThatTheLibraryCannotFindIsExplained() throws Exception {
    Command job = cluster.slurm("srun", "--quiet", "--mpi=none", "--ntasks", 2);
    Result result =
        Launcher.overFabric(job).with(cluster.programs().java(LateDeadlock.class)).run();
    assertThat(result.status()).isNotZero();
    assertThat(result.err()).contains("2 ranks were started", "that library's own mpiexec");
  }

  @Test
  void jobWithoutItsLibraryIsRefused() throws Exception {
    Launcher.overFabric(Command.mpiexec("-n", 2))
        .env(LIBRARY, "/no/libmpi_abi.so")
        .with(cluster.programs().mpjSum())
        .run()
        .failed(1, "/no/libmpi_abi.so was not found", LIBRARY);
  }

  @Test
  void doctorNamesTheLibraryOrItsFault() throws Exception {
    Path mpich = CondaMpi.MPICH.prefix();
    assertThat(doctor(mpich.resolve("lib")).succeeded().out())
        .contains("between hosts: the fabric", "libmpi_abi.so.1 (MPICH");
    doctor(mpich.resolve("lib/libmpi.so")).failed(1, "version 1 of the standard MPI ABI");
    doctor(mpich.resolve("include/mpi.h")).failed(1, "no library for this machine");
  }

  private static Result doctor(Path library) throws Exception {
    return Launcher.overFabric(Command.bin("gamelan", "doctor")).env(LIBRARY, library).run();
  }
}
