package org.gamelan.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class BenchmarkTest {
  private final StringWriter output = new StringWriter();

  private int run(String... arguments) {
    var installer = new Installer(Path.of("..").toAbsolutePath());
    return Benchmark.run(installer, new PrintWriter(output, true), arguments);
  }

  @Test
  void runsTheJavaSideUnderTheLauncher() {
    assertThat(run("messages", "-c", "gamelan", "-e", "0.01", "-r", "1 KiB|stream")).isZero();
    assertThat(output.toString())
        .containsPattern("\\| ping-pong 1 KiB \\| \\w+ \\| \\d+ \\| [\\d.]+ \\|")
        .containsPattern("\\| stream of 8 B \\| \\w+ \\| \\d+ \\| [\\d.]+ \\|");
  }

  @Test
  void completesOptionsAndSuites() {
    assertThat(run("--completion")).isZero();
    assertThat(output.toString()).contains("--contenders", "\"objects\"", "complete -F");
  }

  @Test
  void ratesBothDialectsAgainstTheOwnApi() {
    assertThat(run("dialects", "-e", "0.01", "-r", "allreduce 64 KiB")).isZero();
    assertThat(output.toString()).contains("Gamelan / Open MPI dialect | Gamelan / MPJ dialect |");
  }

  @Test
  void runsRanksAsThreadsBesideGarbage() {
    assertThat(run("threads", "-c", "gamelan", "-e", "0.01", "-r", "halo", "-g", "zgc", "-a"))
        .isZero();
    assertThat(output.toString())
        .containsPattern("\\| halo 8 KiB, double.. \\| \\w+ \\| \\d+ \\| [\\d.]+ \\|");
  }

  @Test
  void timesTheFirstMessagesBesideWarmOnes() {
    assertThat(run("warm-up", "-c", "gamelan", "-e", "0.01")).isZero();
    assertThat(output.toString())
        .containsPattern("\\| warm ping-pong.* \\| first 1,000 .* \\| any \\| [\\d.]+x \\|");
  }

  @Test
  void refusesWhatSelectsNothing() {
    assertThat(run("massages")).isOne();
    assertThat(run("-r", "no such row")).isOne();
    assertThat(run("-e", "NaN")).isOne();
    assertThat(output.toString()).isEmpty();
  }
}
