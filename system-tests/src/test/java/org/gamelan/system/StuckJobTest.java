package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the launcher reports of jobs that would hang, or whose failures follow from each other. */
class StuckJobTest {
  private static final String DEADLOCK = "Deadlock: no rank can go on.";

  private static Command job(String how, Object... options) {
    return Command.mpiexec(options)
        .with(Stuck.class.getName(), how)
        .env("CLASSPATH", System.getProperty("java.class.path"));
  }

  private static Result hasty(String how) {
    return job(how, "-n", 2).env("GAMELAN_STALL_SECONDS", "0.1").run();
  }

  @Test
  void deadlockIsPrintedOnceInTheDialectsWords() {
    assertThat(job("ring", "-n", 2).run().failed(1).err().replaceAll("java:\\d+", "java:N"))
        .isEqualTo(
            """
            mpiexec: the ranks wait for each other, so the job was ended.
            Deadlock: no rank can go on.
              rank 0 waits in recv(from 1, tag 7) at Stuck.java:N
              rank 1 waits in recv(from 0, tag 7) at Stuck.java:N
            Each waits for the other to send first. Use sendRecv, or let one side send first.
            """);
  }

  @Test
  void deadlockThatIsCaughtStillFailsTheJob() {
    assertThat(hasty("caught").failed(1, DEADLOCK).lines()).containsExactly("caught", "caught");
  }

  @Test
  void exceptionLeadsTheDeadlockOfItsFinallyBlock() {
    assertThat(hasty("finally").failed(1, DEADLOCK, "rank 1 waits in Finalize()").err())
        .containsSubsequence("rank 1 on ", "out of tune", DEADLOCK);
  }

  @Test
  void exceptionLeadsTheFailuresThatItsCloseCauses() {
    assertThat(job("unwind", "-n", 3).run().failed(1, "rank 1 on ", "out of tune").err())
        .doesNotContain("finalized");
  }

  @Test
  void signalAndTimeoutShowWhatEachRankDoes() {
    try (var job = job("poll", "-n", 3, "--timeout", 4).start()) {
      job.awaitOutput(out -> out.lines().count() == 3);
      LockSupport.parkNanos(
          500_000_000); // The launcher heeds the signal once the job is under way.
      Command.of("sh", "-c", "kill -USR1 " + job.handle().pid()).run().succeeded();
      String report = job.finish().failed(124, "the time limit of 4 s has passed").err();
      assertThat(report)
          .containsSubsequence("what the ranks are doing", "rank 0 is ", "time limit", "rank 0 is ")
          .contains(
              "(pending: receive from 1, tag 7)", "ranks 1, 2 wait in barrier() at Stuck.java:");
    }
  }

  @Test
  void rankOutOfMemoryEndsTheJob() {
    job("hoard", "-n", 2, "java", "-Xmx32m").run().failed(1, "rank 1 on ", "OutOfMemoryError");
  }

  @Test
  void folderAndSharedMemoryAreTheUsersOnly() {
    assertThat(
            Command.shell(1, "stat -c %a ${GAMELAN_LAUNCHER_SOCKET%/*}").run().succeeded().lines())
        .containsExactly("700");
    try (var job = job("busy", "-n", 2).start()) {
      String pid = job.awaitOutput(out -> out.lines().count() == 2).lines().toList().getFirst();
      String script = "find /proc/" + pid + "/fd -lname '*memfd:*' -exec stat -L -c %a {} +";
      job.await("the rank's heap", () -> !Command.of("sh", "-c", script).run().out().isEmpty());
      assertThat(Command.of("sh", "-c", script).run().lines()).containsOnly("600");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "portable"})
  void killedRankLeavesNoFile(String os, @TempDir Path tmp) {
    try (var job = job("busy", "-n", 2).env("GAMELAN_OS", os).env("TMPDIR", tmp).start()) {
      String pid = job.awaitOutput(out -> out.lines().count() == 2).lines().toList().getFirst();
      if (os.equals("portable")) {
        job.await(
            "the ranks' files", () -> !Command.of("find", tmp, "-type", "f").run().out().isEmpty());
      }
      ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroyForcibly();
      job.finish().failed(137, "SIGKILL");
      assertThat(tmp).isEmptyDirectory();
    }
  }
}
