package org.gamelan.system.dynamic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpawnTest {
  private static final List<String> DESCRIPTIONS =
      List.of(
          "0/3 program 0 [describe, a b, ] false null",
          "1/3 program 1 [describe] true it's",
          "2/3 program 1 [describe] true it's");

  @TempDir private Path folder;

  private static Command story(int ranks, Object... arguments) {
    return Command.ranks(ranks, Generations.class, arguments);
  }

  private static Command withoutLauncher(String story) {
    String classPath = Command.ROOT.resolve("lib/gamelan.jar") + ":" + Command.testClasses();
    return Command.of(
        Path.of(System.getProperty("java.home"), "bin/java"),
        "--enable-native-access=ALL-UNNAMED",
        "-cp",
        classPath,
        Generations.class.getName(),
        story);
  }

  @Test
  void eachProgramGetsItsArgumentsHintsAndNumber() {
    assertThat(story(3, "describe").run().succeeded().lines()).isEqualTo(DESCRIPTIONS);
  }

  @Test
  void ranksThatAreThreadsSpawnToo() {
    assertThat(withoutLauncher("threads").run().succeeded().lines()).isEqualTo(DESCRIPTIONS);
  }

  @Test
  void theExampleSpawnsItsOwnSource() {
    assertThat(Command.example(1, "SpawnPi.java").run().succeeded().lines())
        .containsExactly("3 workers say that pi is 3.141592654");
  }

  @Test
  void threeGenerationsBecomeOneCommunicator() {
    assertThat(story(1, "grandchild").run().succeeded().lines())
        .hasSize(3)
        .containsOnly("[0, 1, 2]");
  }

  @Test
  void childrenTakeFreeSlotsOrTheHostsThatTheyName() throws IOException {
    Path shell = Files.writeString(folder.resolve("shell"), "#!/bin/sh\nHOST=$1 exec \"$2\"\n");
    assertThat(shell.toFile().setExecutable(true)).isTrue();
    Command job =
        Command.mpiexec(
                "-H", "localhost:2,alpha:3", "-n", 1, Generations.class.getName(), "hosts", "beta")
            .env("GAMELAN_REMOTE_SHELL", shell)
            .env("GAMELAN_INTERFACES", "lo")
            .env("HOST", "here");
    assertThat(job.run().succeeded().lines())
        .containsExactly("0 on here in 5", "1 on alpha in 5", "2 on beta in 5");
  }

  @Test
  void everyParentHearsWhyAProgramCannotStartAndGoesOn() {
    List<String> lines = story(2, "refusals").run().succeeded().lines();
    assertThat(lines).hasSize(14).allMatch(line -> line.startsWith("SPAWN "));
    for (String why :
        List.of(
            "could not find the class",
            "there is no file",
            "/no/such is not a folder",
            "too many",
            "threw an exception",
            "without starting MPI")) {
      assertThat(lines)
          .filteredOn(line -> line.contains(why))
          .as(why)
          .hasSizeGreaterThanOrEqualTo(2);
    }
    assertThat(withoutLauncher("refusals").with("short").run().succeeded().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("SPAWN ").contains("could not find the class"),
            line -> assertThat(line).startsWith("SPAWN ").contains("there is no file"));
  }

  @Test
  void aFailingChildEndsItsParentsAndIsNamed() {
    String title = "(" + Generations.class.getName() + " throw), rank 1 on ";
    story(2, "throw").run().failed(1, "in spawned job 2 " + title, "bad child", "mpiexec:");
    withoutLauncher("throw").run().failed(1, "in the spawned job " + title, "bad child");
  }

  /** A command has ended only when the children have let go of its output too. */
  @Test
  void anExceptionFromAParentWithoutALauncherEndsOnlyConnectedChildren() {
    Result ended = withoutLauncher("orphan").run().failed(1, "bad parent", "the parent has ended");
    assertThat(ended.lines()).isEmpty();
    assertThat(ended.err()).containsOnlyOnce("Gamelan:");
    assertThat(withoutLauncher("free").run().failed(1, "bad parent").lines())
        .containsExactly("child goes on", "child goes on");
  }

  @Test
  void afterDisconnectingEitherJobOutlivesTheOthersCrash() {
    assertThat(story(2, "leave").run().failed(9, "in spawned job 2", "status 9").lines())
        .containsExactly("parent goes on with 2", "parent goes on with 2");
    assertThat(story(1, "outlive").run().failed(5, "status 5").lines())
        .containsExactly("child goes on with 2", "child goes on with 2");
    assertThat(withoutLauncher("outlive").run().failed(5).lines())
        .containsExactly("child goes on with 2", "child goes on with 2");
  }

  @Test
  void aDeadlockWithinTheParentsIsFoundThoughTheyAreConnected() {
    story(2, "stuck")
        .env("GAMELAN_STALL_SECONDS", 0.1)
        .run()
        .failed(1, "Deadlock", "rank 0 waits in receive(from 1, tag 0)");
  }

  @Test
  void aFaultTolerantParentOutlivesItsOnlyChild() {
    Command job = Command.mpiexec("--fault-tolerant", "-n", 1, Generations.class.getName(), "die");
    assertThat(job.run().failed(0, "The job goes on").lines()).containsExactly("PROC_FAILED");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void outputThatIsLostAfterTheRanksHaveGoneFailsTheJob() {
    Command.of(
            "sh",
            "-c",
            "\"$0\" -n 1 printf unfinished >/dev/full",
            Command.ROOT.resolve("bin/mpiexec"))
        .run()
        .failed(1, "cannot be written");
  }

  @Test
  void theTimeLimitShowsAndEndsAllJobs() {
    Command.mpiexec("--timeout", 2, "-n", 1, Generations.class.getName(), "wait")
        .run()
        .failed(124, "time limit", "In spawned job 2", "from 0 of another job, tag 0");
  }

  @Test
  void theDialectGivesACodeForEachProcess() {
    assertThat(Command.ranks(2, Service.class, "spawn").run().succeeded().lines())
        .hasSize(6)
        .containsOnly("41 [ok, spawn, ok] true", "null true", "[spawn] [spawn, spawn, spawn]");
  }

  @Test
  void aServerOutlivesTheClientsThatHaveDisconnectedAndNoOther() {
    UnaryOperator<Command> named =
        command -> command.env("GAMELAN_NAMES_FOLDER", folder.resolve("names"));
    try (var server = named.apply(Command.ranks(2, Service.class, "serve")).start()) {
      named.apply(Command.ranks(2, Service.class, "late")).run().failed(9);
      server.awaitOutput(text -> text.lines().count() == 2);
      named.apply(Command.ranks(1, Service.class, "early")).run().failed(9);
      Result result = server.finish().failed(1);
      assertThat(result.err()).contains("of a connected job");
      assertThat(result.lines()).containsExactly("served", "served");
    }
  }

  /** {@code -Dsoak.spawns=200} makes it a soak. */
  @Test
  @EnabledOnOs(OS.LINUX)
  @Timeout(600)
  void spawningAndDisconnectingLeavesNothing() {
    int rounds = Integer.getInteger("soak.spawns", 5);
    List<String> lines =
        story(1, "repeat", rounds)
            .limit(Duration.ofSeconds(30 + 2L * rounds))
            .run()
            .succeeded()
            .lines();
    assertThat(lines).hasSize(3).endsWith("outsiders 0");
    for (String line : lines.subList(0, 2)) {
      int[] growth = Stream.of(line.split(" ")).mapToInt(Integer::parseInt).toArray();
      assertThat(growth[0]).as("threads in %s", lines).isLessThanOrEqualTo(0);
      assertThat(growth[1]).as("descriptors in %s", lines).isLessThanOrEqualTo(0);
      assertThat(growth[2])
          .as("mappings, which the JVM's own growth adds to, in %s", lines)
          .isLessThan(40);
    }
    IO.println("Growth in " + rounds + " spawns: " + lines);
  }
}
