package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.mpiexec;
import static org.gamelan.system.Command.ranks;
import static org.gamelan.system.Command.shell;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How ranks find each other, and what they are told. */
class JobTest {
  private static final String PROGRAM = JobProgram.class.getName();

  @Test
  void sixtyFourInterruptedRanksExchangeCardsAndTheSocketIsGone() {
    var result = ranks(64, JobProgram.class, "exchange").limit(Duration.ofSeconds(55)).run();
    assertThat(result.succeeded().lines())
        .hasSize(64)
        .containsOnly("interrupted true, folder false");
  }

  @Test
  void twoJobsRunAtOnce() {
    try (var first = ranks(3, JobProgram.class, "exchange").start();
        var second = ranks(3, JobProgram.class, "exchange").start()) {
      assertThat(first.finish().succeeded().lines()).hasSize(3);
      assertThat(second.finish().succeeded().lines()).hasSize(3);
    }
  }

  @Test
  void colonsSeparatePrograms() {
    var result = mpiexec(PROGRAM, "describe", ":", "-np", 2, "java", PROGRAM, "describe").run();
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("0/3 program 0", "1/3 program 1", "2/3 program 1");
  }

  @Test
  void childOfRankRunsAlone() {
    var result = ranks(2, JobProgram.class, "parent").run();
    assertThat(result.status()).isZero();
    assertThat(result.lines()).containsExactly("child launched: false", "child launched: false");
    assertThat(result.err()).contains("another process is already rank 1");
  }

  @Test
  void ranksGetTheirEnvironmentAndDirectory(@TempDir Path folder) {
    String script =
        "echo $OMPI_COMM_WORLD_RANK $OMPI_COMM_WORLD_SIZE $OMPI_COMM_WORLD_LOCAL_RANK"
            + " $OMPI_COMM_WORLD_LOCAL_SIZE $A $B $(pwd)";
    var result =
        mpiexec("--oversubscribe", "--allow-run-as-root", "-x", "A=x=y", "-x", "B")
            .with("--wdir", folder, "-n", 2, "sh", "-c", script)
            .env("B", "b")
            .run();
    assertThat(result.succeeded().lines())
        .containsExactlyInAnyOrder("0 2 0 2 x=y b " + folder, "1 2 1 2 x=y b " + folder);
  }

  @Test
  void theSocketsFolderIsPrivate() {
    var result = shell(1, "ls -ld \"${GAMELAN_LAUNCHER_SOCKET%/*}\"").run();
    assertThat(result.succeeded().out()).startsWith("drwx------");
  }

  @Test
  void theDefaultIsOneRankPerCore() {
    assertThat(Command.bin("mpirun", "echo", "a  'b'").run().succeeded().lines())
        .hasSize(Runtime.getRuntime().availableProcessors())
        .containsOnly("a  'b'");
  }
}
