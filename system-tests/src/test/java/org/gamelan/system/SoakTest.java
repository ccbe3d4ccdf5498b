package org.gamelan.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Many jobs of 8 ranks, none of which may hang or leave anything. It takes minutes, so it runs only
 * if {@code soak.starts} or {@code soak.kills} says how many jobs of that kind to run.
 */
class SoakTest {
  private static final int RANKS = 8;
  private static final Duration PROMPTLY = Duration.ofSeconds(2);

  /** From before a rank has a JVM until the job is well under way. */
  private static final int LATEST_KILL_MILLIS = 2500;

  @TempDir Path tmp;

  @TestFactory
  @EnabledIfSystemProperty(named = "soak.starts", matches = "\\d+")
  Stream<DynamicTest> jobsStartAndStop() {
    return IntStream.range(0, Integer.getInteger("soak.starts"))
        .mapToObj(run -> DynamicTest.dynamicTest("start " + run, this::startAndStop));
  }

  @TestFactory
  @EnabledIfSystemProperty(named = "soak.kills", matches = "\\d+")
  Stream<DynamicTest> killedRankEndsItsJob() {
    return IntStream.range(0, Integer.getInteger("soak.kills"))
        .mapToObj(
            run -> DynamicTest.dynamicTest("kill " + run, () -> kill(new SplittableRandom(run))));
  }

  private Running start(String how) {
    return Command.ranks(RANKS, Stuck.class, how)
        .env("CLASSPATH", System.getProperty("java.class.path"))
        .env("TMPDIR", tmp)
        .limit(Duration.ofSeconds(60))
        .start();
  }

  private void startAndStop() {
    try (var job = start("brief")) {
      job.finish().succeeded();
      assertNothingIsLeft();
    }
  }

  private void kill(SplittableRandom random) throws InterruptedException {
    try (var job = start("busy")) {
      job.await("a rank", () -> !ranks(job).isEmpty());
      Thread.sleep(random.nextInt(LATEST_KILL_MILLIS));
      List<ProcessHandle> ranks = ranks(job);
      assertThat(ranks.get(random.nextInt(ranks.size())).destroyForcibly()).isTrue();
      long killed = System.nanoTime();
      job.finish().failed(137, "mpiexec: rank ", "SIGKILL");
      assertThat(Duration.ofNanos(System.nanoTime() - killed)).isLessThan(PROMPTLY);
      assertNothingIsLeft();
    }
  }

  private static List<ProcessHandle> ranks(Running job) {
    return job.handle()
        .children()
        .filter(child -> child.info().command().orElse("").endsWith("/java"))
        .toList();
  }

  /** Every process of the job has inherited its TMPDIR. */
  private void assertNothingIsLeft() {
    assertThat(tmp).isEmptyDirectory();
    assertThat(new File("/dev/shm").list()).noneMatch(name -> name.contains("gamelan"));
    assertThat(ProcessHandle.allProcesses().filter(this::hasOurFolder)).isEmpty();
  }

  private boolean hasOurFolder(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1)
          .contains("TMPDIR=" + tmp);
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }
}
