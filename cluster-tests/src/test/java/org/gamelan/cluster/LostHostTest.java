package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.gamelan.system.Running;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Hosts that vanish while a job runs. */
@ExtendWith(Cluster.Shared.class)
class LostHostTest {
  private static final int TIMEOUT_SECONDS = 3;

  /** Far below the default timeout, and far above the one in force. */
  private static final Duration SOON = Duration.ofSeconds(13);

  private final Cluster cluster;

  LostHostTest(Cluster cluster) {
    this.cluster = cluster;
  }

  private Running start(Node victim, Object... program) {
    Running running =
        cluster
            .head()
            .command("mpiexec", "--host", "node1," + victim.name())
            .with(program)
            .env("GAMELAN_HOST_TIMEOUT", TIMEOUT_SECONDS)
            .start();
    running.awaitOutput(text -> text.contains("asleep\n"));
    return running;
  }

  private void assertEndsSoonAndNames(Node victim, Running running) {
    Instant began = Instant.now();
    assertThat(running.finish().failed(1).err()).contains("host " + victim.name());
    assertThat(cluster.node(1).processes("java")).isEmpty();
    assertThat(Duration.between(began, Instant.now())).isLessThan(SOON);
  }

  @Test
  void cutLinkEndsTheJobOnBothSides() {
    Node victim = cluster.addNode();
    try (var running = start(victim, cluster.programs().java(LastRank.class, "sleep"))) {
      assertThat(victim.processes("java")).hasSize(2);
      try (var _ = cluster.cut(victim)) {
        assertEndsSoonAndNames(victim, running);
        running.await("the end of the cut-off ranks", () -> victim.processes("java").isEmpty());
      }
    }
  }

  /** These ranks have no transport that could notice. */
  @Test
  void cutLinkEndsProgramsThatNeverStartMpi() {
    Node victim = cluster.addNode();
    String script = "[ $PMI_RANK = 0 ] || echo asleep; exec sleep 300";
    try (var running = start(victim, "sh", "-c", script);
        var _ = cluster.cut(victim)) {
      assertThat(victim.processes("java")).hasSize(1);
      assertEndsSoonAndNames(victim, running);
      running.await("the end of the cut-off rank", () -> victim.processes("sleep").isEmpty());
    }
  }

  @Test
  void killedHostEndsTheJob() {
    Node victim = cluster.addNode();
    try (var running = start(victim, cluster.programs().java(LastRank.class, "sleep"))) {
      victim.close();
      assertEndsSoonAndNames(victim, running);
    }
  }

  /** The host takes rank 0 with it, and so all that the farm had collected. */
  @Test
  void faultTolerantFarmOutlivesKilledHost() {
    Node victim = cluster.addNode();
    Command farm =
        cluster
            .head()
            .command("mpiexec", "--fault-tolerant", "--host", victim.name() + ":2,node1:2")
            .with(Command.ROOT.resolve("examples/TaskFarm.java"), 500);
    try (var running = farm.start()) {
      running.awaitOutput(text -> text.lines().count() >= 4);
      victim.close();
      Result result = running.finish().failed(0);
      assertThat(result.err()).contains(victim.name());
      assertThat(result.lines()).hasSize(5).endsWith("There are 348513 primes below 5000000");
    }
    assertThat(cluster.node(1).processes("java")).isEmpty();
  }
}
