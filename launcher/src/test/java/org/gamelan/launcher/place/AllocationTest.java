package org.gamelan.launcher.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationTest {
  private static Allocation of(String nodes, String tasks) {
    return Allocation.in(
            Map.of(
                "SLURM_JOB_ID", "7",
                "SLURM_JOB_NODELIST", nodes,
                "SLURM_TASKS_PER_NODE", tasks,
                "SLURM_JOB_CPUS_PER_NODE", "64(x3)",
                "SLURMD_NODENAME", "n08"))
        .orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "gpu1; gpu1",
        "n[08-10,12],login; n08 n09 n10 n12 login",
        "c[9-11]; c9 c10 c11",
        "r[1-2]n[001,003]-ib; r1n001-ib r1n003-ib r2n001-ib r2n003-ib"
      })
  void nodeListsAreExpanded(String list, String names) {
    assertThat(of(list, "1").nodes()).containsExactly(names.split(" "));
  }

  @Test
  void tasksAreTheSlotsAndTheBatchNodeIsThisMachine() {
    assertThat(of("n[08-10]", "4(x2),1").slots().shares())
        .containsExactly(
            new Slots.Share(Host.LOCAL, 4),
            new Slots.Share(Host.named("n09"), 4),
            new Slots.Share(Host.named("n10"), 1));
  }

  @Test
  void theTasksOfSmallerStepGiveWayToTheProcessors() {
    assertThat(of("n[08-10]", "1").slots().total()).isEqualTo(192);
  }

  @Test
  void namedHostsMustBeAmongTheNodes() {
    Allocation allocation = of("n[08-10]", "1(x3)");
    assertThat(allocation.member(Host.named("N09.lab.example"))).isEqualTo(Host.named("n09"));
    assertThatThrownBy(() -> allocation.member(Host.named("n1")))
        .hasMessageContaining("not among the nodes of Slurm job 7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n[1-",
        "n[a]",
        "n[3-1]",
        "-x",
        "a,,b",
        "n[1-999999999]",
        "[1][1][1][1][1][1][1][1][1]"
      })
  void badListsAreRefused(String list) {
    assertThatThrownBy(() -> of(list, "1")).hasMessageContaining("SLURM_JOB_NODELIST");
  }

  @Test
  void loginThatOnlyKnowsTheJobIsNoAllocation() {
    assertThat(Allocation.in(Map.of("SLURM_JOB_ID", "7"))).isEmpty();
  }
}
