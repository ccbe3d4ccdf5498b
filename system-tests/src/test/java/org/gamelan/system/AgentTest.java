package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on other hosts, with a remote shell that stays on this machine and needs no root. */
class AgentTest {
  /** Like a login: it gives an environment of its own, starts elsewhere, and chatters. */
  private static final String SHELL =
      """
      #!/bin/sh
      printf 'Welcome to %s' "$1"
      case $1 in
        closed*) echo "ssh: connect to host $1 port 22: Connection refused" >&2; exit 255 ;;
      esac
      cd / && exec env -i PATH=/usr/bin:/bin HOST="$1" "$2"
      """;

  @TempDir private Path folder;

  private Command mpiexec(Object... words) throws IOException {
    return withRemoteShell(Command.mpiexec(words));
  }

  private Command withRemoteShell(Command command) throws IOException {
    Path shell = Files.writeString(folder.resolve("remote shell"), SHELL);
    assertThat(shell.toFile().setExecutable(true)).isTrue();
    return command.env("GAMELAN_REMOTE_SHELL", "'" + shell + "'").in(folder);
  }

  @Test
  void wordsVariablesFolderAndInputArriveUnchanged() throws IOException {
    String awkward = "a 'b' \"c\" $(id) `id` ; \\ *";
    Path odd = Files.createDirectory(folder.resolve("it's $HOME; \"odd\""));
    String script =
        "printf '%s\\n' \"$OMPI_COMM_WORLD_RANK/$OMPI_COMM_WORLD_LOCAL_RANK ${HOST-here}"
            + " [$1] [$2] [$WORDS] $(pwd -P) $(cat)\"";
    Command job = mpiexec("-H", "alpha:2,localhost", "sh", "-c", script, "sh", awkward, "");
    try (var running = job.in(odd).env("WORDS", awkward).env("HOST", "here").start()) {
      running.type("typed");
      String same = " [%s] [] [%s] %s ".formatted(awkward, awkward, odd.toRealPath());
      assertThat(running.finish().succeeded().lines())
          .containsExactlyInAnyOrder(
              "0/0 alpha" + same + "typed", "1/1 alpha" + same, "2/0 here" + same);
    }
  }

  @Test
  void hostsWithoutNumbersAreAskedForTheirCores() throws IOException {
    Files.writeString(folder.resolve("hosts"), "alpha\nbeta:1\n");
    var expected =
        new ArrayList<>(Collections.nCopies(Runtime.getRuntime().availableProcessors(), "alpha"));
    expected.add("beta");
    assertThat(mpiexec("--hostfile", "hosts", "printenv", "HOST").run().succeeded().lines())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void ranksOfAllHostsAreOneJob() throws IOException {
    Path hello = Command.ROOT.resolve("examples/Hello.java");
    assertThat(mpiexec("-H", "alpha:2,localhost", hello).run().succeeded().lines())
        .containsExactly(
            "Hello from rank 0 of 3", "Hello from rank 1 of 3", "Hello from rank 2 of 3");
  }

  @Test
  void rankOnAnotherHostIsDebuggedAndItsOutputFiledHere() throws Exception {
    Command job = mpiexec("-H", "localhost,alpha", "--debug", 1, "--debug-port", 0);
    try (var running =
        job.with("--output-dir", "logs", DebugTest.Program.class.getName()).start()) {
      DebugTest.letGo(running);
      running.finish().failed(0, "waits for a debugger");
    }
    assertThat(folder.resolve("logs/rank-0.stdout")).hasContent("1");
    assertThat(folder.resolve("logs/rank-1.stderr")).isEmptyFile();
  }

  @Test
  void longOutputArrivesWholeAndClosedPipeEndsTheJob() throws IOException {
    Result result = mpiexec("-H", "alpha,beta", "sh", "-c", "seq 200000; echo $HOST >&2").run();
    assertThat(result.failed(0, "alpha", "beta").lines().stream().mapToLong(Long::parseLong).sum())
        .isEqualTo(200_000L * 200_001);
    String pipe = "\"$0\" -H alpha yes | head -n 1";
    assertThat(
            mpiexec("-n", 1, "sh", "-c", pipe, Command.ROOT.resolve("bin/mpiexec"))
                .run()
                .succeeded()
                .lines())
        .containsExactly("y");
  }

  @Test
  void failureOnOneHostEndsAllAndNamesIt() throws IOException {
    mpiexec("-H", "alpha,beta,localhost", "sh", "-c", "[ \"$HOST\" = beta ] && exit 7; sleep 100")
        .run()
        .failed(7, "rank 1 on beta exited with status 7");
  }

  @Test
  void noRankStartsUnlessEveryHostIsReady() throws IOException {
    Result result = mpiexec("-H", "localhost,alpha,closed1,closed2", "echo", "started").run();
    result.failed(1, "cannot reach closed1", "Connection refused", "failed too: closed2");
    assertThat(result.out()).isEmpty();
    mpiexec("-H", "alpha", "--wdir", "/no/such", "true")
        .run()
        .failed(2, "on alpha, the working directory /no/such is not a folder");
    mpiexec("-H", "alpha", "--remote-shell", "/no/such/ssh", "true")
        .run()
        .failed(127, "cannot run /no/such/ssh to reach alpha");
  }

  @Test
  void silentHostEndsTheJobAfterTheTimeThatRanksWereGiven() throws IOException {
    Command job =
        mpiexec(
            "-H",
            "alpha",
            "-x",
            "GAMELAN_HOST_TIMEOUT=1.5",
            "sh",
            "-c",
            "echo $PPID; exec sleep 100");
    try (var running = job.start()) {
      long agent = Long.parseLong(running.awaitOutput(text -> text.endsWith("\n")).strip());
      Command.of("kill", "-STOP", agent).run().succeeded();
      try {
        running.finish().failed(1, "host alpha has not answered for 1.5 s");
      } finally {
        Command.of("kill", "-CONT", agent).run();
      }
    }
  }

  @Test
  void ranksDoNotOutliveKilledLauncher() throws IOException {
    try (var running = mpiexec("-H", "alpha", "sh", "-c", "echo $$; exec sleep 100").start()) {
      long pid = Long.parseLong(running.awaitOutput(text -> text.endsWith("\n")).strip());
      ProcessHandle rank = ProcessHandle.of(pid).orElseThrow();
      running.handle().destroyForcibly();
      running.await("the rank's end", () -> !rank.isAlive());
    }
  }

  @Test
  void textArrivesOnHostThatLacksTheLaunchersLocale() throws IOException {
    // Only the launcher finds this locale. The shell makes the bytes, whatever this JVM's locale
    // is.
    String script =
        """
        cp -R /usr/lib/locale/C.*8 xx_XX.UTF-8
        export LOCPATH="$PWD" LC_ALL=xx_XX.UTF-8 WORD="$(printf 'caf\\303\\251')"
        exec "$0" -H alpha -x LOCPATH=/none sh -c 'echo "$0 $WORD $(locale charmap)"' "$WORD"
        """;
    Command job =
        withRemoteShell(Command.of("sh", "-c", script, Command.ROOT.resolve("bin/mpiexec")));
    assertThat(job.run().succeeded().lines()).containsExactly("café café UTF-8");
  }

  @Test
  void outputFileThatCannotBeOpenedEndsTheJob() throws IOException {
    Files.createDirectories(folder.resolve("logs/rank-0.stdout"));
    mpiexec("-H", "alpha", "--output-dir", "logs", "yes")
        .run()
        .failed(1, "output cannot be written", "rank-0.stdout");
  }

  @Test
  void orphansAreReapedWhileTheJobRunsAndRanksKeepTheirStatus() throws IOException {
    String script =
        """
        for orphan in $(for i in 1 2 3; do sleep 0.1 & echo $!; done); do
          while [ -e /proc/$orphan ]; do sleep 0.1; done
        done
        exit 7
        """;
    for (String host : List.of("localhost", "alpha")) {
      mpiexec("-H", host, "sh", "-c", script).run().failed(7, "exited with status 7");
    }
  }
}
