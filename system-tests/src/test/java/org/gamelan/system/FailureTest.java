package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.mpiexec;
import static org.gamelan.system.Command.ranks;
import static org.gamelan.system.Command.shell;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way in which a job ends early. */
class FailureTest {
  private static final String WRAPPED_JAVA =
      "\"$JAVA_HOME/bin/java\" -cp \"$LIBRARY:$CLASSPATH\" " + JobProgram.class.getName();

  @ParameterizedTest
  @CsvSource({
    "abort, 42, 42, the mesh is torn",
    "abort, 256, 1, aborted with code 256",
    "exit, 3, 3, exited with status 3",
    "exit, 0, 1, exited without finalizing MPI",
    "throw, 0, 1, IllegalStateException: out of tune"
  })
  void oneRankEndsTheJob(String how, int code, int status, String cause) {
    var result = ranks(3, JobProgram.class, how, code).run();
    result.failed(status, "mpiexec: rank 1 on ", cause);
    assertThat(result.out()).isEqualTo("last words");
  }

  @Test
  void anExceptionOnEveryRankIsPrintedOnceWithOnlyTheProgramsFrames() {
    var result = ranks(3, JobProgram.class, "throwEarly").run().failed(1, "out of tune");
    assertThat(result.err().lines().toList().getLast()).contains("JobProgram.main");
  }

  @Test
  void aKilledRankIsBlamedAndNotTheOneThatMissedIt() {
    var result = ranks(2, Stuck.class, "missed").run().failed(137, "rank 1 on ", "SIGKILL");
    assertThat(result.err()).doesNotContain("shared memory");
  }

  @Test
  void anExceptionUnderWrapperScriptIsTheCause() {
    wrapped(WRAPPED_JAVA + " throw; sleep 100").failed(1, "rank 1 on ", "out of tune");
  }

  @Test
  void wrapperScriptCannotHideMissingFinalize() {
    wrapped(WRAPPED_JAVA + " exit 0; sleep 100").failed(1, "rank 1 on ", "without finalizing");
  }

  private static Result wrapped(String script) {
    return shell(2, script).env("LIBRARY", Command.ROOT.resolve("lib/gamelan.jar")).run();
  }

  @Test
  void rankThatNeverStartsMpiReleasesTheOthers() {
    ranks(3, JobProgram.class, "skipInit").run().failed(1, "rank 1 on ", "without starting MPI");
  }

  @Test
  void missingThingsAreNamedOnce() {
    mpiexec("-n", 3, "NoSuchClass").run().failed(1, "could not find the class NoSuchClass");
    mpiexec("-n", 3, "java.lang.String").run().failed(1, "needs a method void main()");
    mpiexec("-n", 3, "./no-such").run().failed(127, "there is no command \"./no-such\"");
    mpiexec("-n", 3, "NoSuch.java").run().failed(127, "there is no file");
  }

  @Test
  void killedRankTakesItsOrphansWithIt() {
    try (var job = shell(1, "sleep 100 & echo $!; kill -9 $$").start()) {
      var result = job.finish().failed(137, "rank 0 on ", "SIGKILL");
      awaitEnd(job, result.lines());
    }
  }

  @Test
  void ranksThatIgnoreSigtermAreKilled() {
    shell(2, "trap '' TERM; [ $R = 1 ] && sleep 0.1 && exit 5; sleep 100")
        .run()
        .failed(5, "rank 1");
  }

  @ParameterizedTest
  @CsvSource({"TERM, hang, 143", "KILL, hang, 137", "KILL, hangEarly, 137"})
  void signalToTheLauncherLeavesNothing(String signal, String how, int status, @TempDir Path tmp) {
    assertSignalLeavesNothing(ranks(2, JobProgram.class, how), signal, status, tmp);
  }

  @ParameterizedTest
  @CsvSource({"TERM, 143", "KILL, 137"})
  void signalLeavesNothingOfOtherProgramsEither(String signal, int status, @TempDir Path tmp) {
    assertSignalLeavesNothing(shell(2, "sleep 100 & echo $!; echo $$; wait"), signal, status, tmp);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hang", "hangEarly"})
  void javaRanksHaltWithoutLauncherOrJanitor(String how) {
    try (var job = ranks(2, JobProgram.class, how).start()) {
      List<String> pids = job.awaitOutput(out -> out.lines().count() == 4).lines().toList();
      job.handle()
          .children()
          .filter(child -> !pids.contains(Long.toString(child.pid())))
          .forEach(ProcessHandle::destroyForcibly);
      job.handle().destroyForcibly();
      awaitEnd(job, pids);
    }
  }

  private static void assertSignalLeavesNothing(
      Command command, String signal, int status, Path tmp) {
    try (var job = command.env("TMPDIR", tmp).start()) {
      List<String> pids = job.awaitOutput(out -> out.lines().count() == 4).lines().toList();
      Command.of("sh", "-c", "kill -" + signal + " " + job.handle().pid()).run().succeeded();
      assertThat(job.finish().failed(status).err()).isEmpty();
      awaitEnd(job, pids);
      job.await("the job's files to go", () -> tmp.toFile().list().length == 0);
    }
  }

  /** A process that has ended, but is not yet reaped, has no command. */
  private static void awaitEnd(Running job, List<String> pids) {
    assertThat(pids).isNotEmpty();
    for (String pid : pids) {
      Optional<ProcessHandle> process = ProcessHandle.of(Long.parseLong(pid));
      job.await("the end of " + pid, () -> process.flatMap(p -> p.info().command()).isEmpty());
    }
  }
}
