package org.gamelan.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MpiexecTest {
  private static JobPlan parse(String line) {
    return Mpiexec.parse(List.of(line.split(" ")), _ -> {}).orElseThrow();
  }

  @Test
  void wordsAfterTheProgramAreItsOwn() {
    Program program = parse("-np 3 Main -n 5 --help -- @x").programs().getFirst();
    assertThat(program.ranks()).isEqualTo(3);
    assertThat(program.words()).containsExactly("Main", "-n", "5", "--help", "--", "@x");
  }

  @Test
  void variablesOfTheFirstProgramReachAll() {
    assertThat(parse("-x A=1 a : -x B=2 b : c").programs())
        .extracting(Program::environment)
        .containsExactly(Map.of("A", "1"), Map.of("A", "1", "B", "2"), Map.of("A", "1"));
  }

  @ParameterizedTest
  @CsvSource({
    "-n 0 a, at least 1 rank",
    "-n four a, four",
    "-n 2147483647 a : -n 2147483647 b, 4294967294 ranks are too many",
    "-n 2, name a program",
    "a :, name a program",
    "--wdir /no/such a, not a folder",
    "-x =1 a, has no name",
    "--nonsense a, Unknown option"
  })
  void badLinesAreRefused(String line, String message) {
    assertThatThrownBy(() -> parse(line)).hasMessageContaining(message);
  }
}
