package org.gamelan.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.Program;
import org.gamelan.launcher.place.Host;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MpiexecTest {
  private final List<String> notes = new ArrayList<>();

  private JobPlan parse(String line) {
    return Mpiexec.parse(List.of(line.split(" ")), notes::add).orElseThrow();
  }

  @Test
  void wordsAfterTheProgramAreItsOwn() {
    Program program = parse("-np 3 Main -n 5 --help -- @x").programs().getFirst();
    assertThat(program.ranks()).isEqualTo(3);
    assertThat(program.words()).containsExactly("Main", "-n", "5", "--help", "--", "@x");
  }

  @Test
  void aProfileIsTheSameWithAndWithoutOtherOptions() {
    for (String line :
        List.of(
            "--trace t.json -n 3 --profile p.html Main",
            "--trace t.json -n 3 -q --profile p.html Main",
            "--trace=t.json -n 3 --profile p.html Main")) {
      JobPlan plan = parse(line);
      assertThat(plan.profile().report()).contains(Path.of("p.html"));
      assertThat(plan.profile().trace()).contains(Path.of("t.json"));
      assertThat(plan.programs().getFirst().ranks()).isEqualTo(3);
    }
  }

  @Test
  void variablesOfTheFirstProgramReachAll() {
    assertThat(parse("-x A=1 a : -x B=2 b : c").programs())
        .extracting(Program::environment)
        .containsExactly(Map.of("A", "1"), Map.of("A", "1", "B", "2"), Map.of("A", "1"));
  }

  @Test
  void theLineOfJobScriptIsUnderstood() {
    JobPlan plan =
        parse(
            "--allow-run-as-root --oversubscribe --mca btl ^openib --mca pml ob1 -npernode 3 --rank-by core"
                + " --bind-to none -x A=b=c -genv B 2 -tag-output -Djava.library.path=/x java Main : -n 2 b");
    assertThat(plan.programs()).extracting(Program::ranks).containsExactly(3, 2);
    assertThat(plan.programs().getFirst().environment()).isEqualTo(Map.of("A", "b=c", "B", "2"));
    assertThat(plan.programs().getFirst().jvmOptions()).containsExactly("-Djava.library.path=/x");
    assertThat(plan.tagOutput()).isTrue();
    assertThat(plan.layout().placement().binds()).isFalse();
    assertThat(notes).containsExactly("--mca has no effect: Gamelan has no MCA parameters.");
  }

  @Test
  void quietLeavesOutTheNotesButNotTheBindings() {
    parse("-q --mca a b --report-bindings -n 1 a")
        .layout()
        .placement()
        .binding(List.of(0), notes::add);
    assertThat(notes).containsExactly("rank 0 is not bound");
  }

  @ParameterizedTest
  @CsvSource({
    "'-H localhost:3,localhost a', 4",
    "--host=localhost:3 -n 7 a, 7",
    "--map-by ppr:5:node -H localhost a, 5",
    "-pernode a, 1"
  })
  void hostsAndPatternsGiveTheDefaultSize(String line, int ranks) {
    assertThat(parse(line).programs().getFirst().ranks()).isEqualTo(ranks);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "-H a:2,b:3 x; aabbb",
        "-H a,b,a x; aba",
        "-H a:2,b:3 -n 3 x; aab",
        "-H a:1,b:2 -n 7 x; aaabbbb",
        "-H a:4,b:1,c:4 --map-by node -n 5 x; abcac",
        "-H a:2,b:2,c:2 --rank-by node -n 4 x; abab",
        "-H a:9,b,c -ppn 2 x; aabbcc",
        "-H a,b --map-by ppr:2:node --rank-by node x; abab",
        "-H a:2,b:2 -n 1 x : -n 3 y; aabb",
        "-H a x : -H b:2 y : z; abba"
      })
  void ranksAreMappedToHosts(String line, String expected) {
    assertThat(parse(line).layout().hostOfRank())
        .extracting(Host::name)
        .containsExactly(expected.split(""));
  }

  @Test
  void theOptionsOfHydraReachTheRanksAndTheShell() {
    JobPlan plan = parse("-iface ib0 -launcher-exec rsh -hosts a x");
    assertThat(plan.programs().getFirst().environment())
        .isEqualTo(Map.of("GAMELAN_INTERFACES", "ib0"));
    assertThat(plan.layout().shell().words()).containsExactly("rsh");
  }

  @ParameterizedTest
  @CsvSource({
    "-n 0 a, at least 1 rank",
    "-n four a, four",
    "-n 2147483647 a : -n 2147483647 b, 4294967294 ranks are too many",
    "-n 2, name a program",
    "a :, name a program",
    "-x =1 a, has no name",
    "--bindto core a, The nearest is --bind-to",
    "--mca a, followed by 2 values",
    "--map-by ppr:2 a, is incomplete",
    "--map-by ppr:0:node a, from 1 to 9999",
    "--map-by node:PF=2 a, does not know",
    "--bind-to cor a, does not know",
    "--cpu-set x a, no list of processors",
    "-n 4097 a, one host runs at most 4096",
    "-H -oProxyCommand=x a, Write each host as",
    "--nonsense a, Unknown option"
  })
  void badLinesAreRefused(String line, String message) {
    assertThatThrownBy(() -> parse(line)).hasMessageContaining(message);
  }
}
