package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.mpiexec;

import org.junit.jupiter.api.Test;

class BindingTest {
  private static final String ALLOWED = "sed -n 's/^Cpus_allowed_list:\\s*//p' /proc/self/status";

  @Test
  void ranksAreNotBoundUnlessItIsAskedFor() {
    String all = Command.of("sh", "-c", ALLOWED).run().succeeded().out();
    assertThat(mpiexec("-n", 2, "--map-by", "core", "sh", "-c", ALLOWED).run().succeeded().out())
        .isEqualTo(all + all);
  }

  @Test
  void ranksRunWhereTheReportSays() {
    Result result =
        mpiexec(
                "--map-by",
                "ppr:3:node:PE=1",
                "--bind-to",
                "hwthread",
                "--report-bindings",
                "sh",
                "-c")
            .with(
                "echo mpiexec: rank $OMPI_COMM_WORLD_RANK is bound to processors $("
                    + ALLOWED
                    + ")")
            .run();
    assertThat(result.failed(0).lines())
        .hasSize(3)
        .hasSameElementsAs(result.err().lines().toList());
  }
}
