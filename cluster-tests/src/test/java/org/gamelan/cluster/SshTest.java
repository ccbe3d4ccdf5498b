package org.gamelan.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Gamelan's launcher over a real ssh. */
@ExtendWith(Cluster.Shared.class)
class SshTest {
  private final Cluster cluster;

  SshTest(Cluster cluster) {
    this.cluster = cluster;
  }

  private Command mpiexec(Object... words) {
    return cluster.head().command("mpiexec").with(words);
  }

  @Test
  void textVariablesAndInputArriveUnchanged() throws IOException {
    Path folder = Files.createDirectory(cluster.folder().resolve("it's $(a) \"b\""));
    Files.writeString(
        folder.resolve("hosts"), "# the lab\r\nroot@node2 slots=1\r\n\r\nNODE1:1\r\n");
    Files.writeString(
        folder.resolve("start"),
        """
        export WORDS='é `id` $HOME'
        mpiexec --hostfile hosts -x GIVEN='a  "b"' sh -c \\
          'printf "%s|" $(hostname) "$PWD" "$WORDS" "$GIVEN" "$@" "$(cat)"; echo' sh 'ü '\\''c'\\'' ;' '' '*'
        """);
    try (var running = cluster.head().commandIn(folder, "sh", "start").start()) {
      running.type("typed");
      String same = "|" + folder + "|é `id` $HOME|a  \"b\"|ü 'c' ;||*|";
      assertThat(running.finish().succeeded().lines())
          .containsExactlyInAnyOrder("node2" + same + "typed|", "node1" + same + "|");
    }
  }

  @Test
  void mpjrunReadsItsMachinesFile() throws IOException {
    Files.writeString(cluster.folder().resolve("machines"), "node3\nnode4\n");
    Result result =
        cluster
            .head()
            .command("mpjrun", "-np", 3, "-dev", "niodev", "--report-bindings", "--bind-to", "core")
            .with("-cp", cluster.programs().mpjClasses(), "MpjSum", "x")
            .run();
    result.failed(
        0, "on node3, rank 1 is bound to processors", "on node4, rank 2 is bound to processors");
    assertThat(result.lines()).containsExactly("3 x");
  }

  @Test
  void exceptionIsReportedOnceWithItsHost() {
    mpiexec("--host", "node1,node2")
        .with(cluster.programs().java(LastRank.class, "throw"))
        .run()
        .failed(1, "rank 1 on node2 threw an exception", "out of tune");
  }

  @Test
  void theLauncherListensOnNoPortAndSignalEndsRanksEverywhere() {
    Command job =
        mpiexec("--host", "node1,node2").with(cluster.programs().java(LastRank.class, "sleep"));
    try (var running = job.start()) {
      running.awaitOutput("asleep\n"::equals);
      assertThat(cluster.head().command("ss", "-Htulnp").run().succeeded().out())
          .doesNotContain("java");
      running.handle().children().forEach(ProcessHandle::destroy);
      assertThat(running.finish().failed(143).err()).isEmpty();
      assertThat(cluster.node(1).processes("java")).isEmpty();
      assertThat(cluster.node(2).processes("java")).isEmpty();
    }
  }

  /** Ctrl-C and a scheduler signal every process of the job, ssh among them. */
  @Test
  void signalToLauncherAndSshIsNoLostHost() {
    try (var running =
        mpiexec("--host", "node2", "sh", "-c", "echo asleep; exec sleep 300").start()) {
      running.awaitOutput("asleep\n"::equals);
      running.handle().descendants().toList().reversed().forEach(ProcessHandle::destroy);
      assertThat(running.finish().failed(143).err()).isEmpty();
      running.await(
          "the rank's end",
          () ->
              cluster.node(2).processes("sleep").isEmpty()
                  && cluster.node(2).processes("java").isEmpty());
    }
  }

  @Test
  void unreachableHostsAreReported() {
    mpiexec("--host", "node1,nowhere", "true")
        .run()
        .failed(1, "cannot reach nowhere", "ssh nowhere true");
    try (var _ = cluster.cut(cluster.node(4))) {
      mpiexec("--host", "node4", "true")
          .env("GAMELAN_HOST_TIMEOUT", 1)
          .run()
          .failed(1, "cannot reach node4");
    }
  }

  @Test
  void refusedLoginsAreReported() {
    mpiexec("--host", "stranger@node1", "true")
        .run()
        .failed(1, "node1 refused the login", "ssh-copy-id");
    mpiexec("--remote-shell", "ssh -o GlobalKnownHostsFile=/dev/null", "--host", "node1", "true")
        .run()
        .failed(1, "ssh does not trust the host key of node1");
  }

  @Test
  void whatHostLacksIsReported() throws IOException {
    Path work = Files.createDirectories(cluster.folder().resolve("private/work"));
    Map<Path, String> reports =
        Map.of(
            Path.of(System.getProperty("java.home")), "node4 has no JDK 25 or later",
            Command.ROOT.resolve("lib"), "Gamelan is not installed on node4",
            work.getParent(), "on node4, the working directory " + work + " is not a folder");
    reports.forEach(
        (hidden, report) -> {
          try (var _ = cluster.node(4).hide(hidden)) {
            Result result =
                mpiexec("--host", "head,node4", "--wdir", work, "echo", "started").run();
            assertThat(result.status()).isNotZero();
            assertThat(result.err()).contains(report);
            assertThat(result.out()).isEmpty();
          }
        });
  }

  @Test
  void doctorTellsOfEachHost() {
    assertThat(mpiexec("--host", "node3", "gamelan", "doctor").run().succeeded().out())
        .contains("node3, Linux", "eth0 10.77.0.3/24", "as rank 0");
  }
}
