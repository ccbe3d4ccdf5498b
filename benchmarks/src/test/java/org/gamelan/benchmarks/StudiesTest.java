package org.gamelan.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.gamelan.benchmarks.Programs.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class StudiesTest {
  private static String run(Study study, String rows) throws Exception {
    var installer = new Installer(Path.of("..").toAbsolutePath());
    return study.run(installer, Pattern.compile(rows), List.of(Contender.GAMELAN), 0.01);
  }

  @Test
  void aProgramHasBothTimes() throws Exception {
    assertThat(run(new Programs(), "sort, short"))
        .containsPattern("\\| sample sort, short \\| whole \\| [\\d.]+ \\|")
        .containsPattern("\\| sample sort, short \\| communication \\| [\\d.]+ \\|");
  }

  @Test
  void checksumsMayDifferByRoundingAlone() {
    var run = new Run(1, 1, 1e6);
    assertThat(run.agreesWith(new Run(2, 2, Math.nextUp(1e6)))).isTrue();
    assertThat(run.agreesWith(new Run(1, 1, 1e6 + 1))).isFalse();
    assertThat(run.agreesWith(new Run(1, 1, Double.NaN))).isFalse();
  }

  @Test
  void tenTimesTheGroupsTakeTenTimesTheHeap() throws Exception {
    String row = run(new Growth(), "^groups$").lines().toList().getLast();
    assertThat(Double.parseDouble(row.split("\\|", -1)[8])).isBetween(8.0, 12.0);
  }
}
