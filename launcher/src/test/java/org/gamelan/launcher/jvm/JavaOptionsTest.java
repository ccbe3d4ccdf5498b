package org.gamelan.launcher.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JavaOptionsTest {
  private static JavaLine parse(String line) {
    return JavaLine.parse(List.of(line.split(" ")), Path.of(""));
  }

  @Test
  void optionsEndAtTheTarget() {
    var line = parse("--add-opens a/b=c -cp x -Dk=v --class-path=y:z Main -cp w");
    assertThat(line.target()).isEqualTo("Main");
    assertThat(line.arguments()).containsExactly("-cp", "w");
    assertThat(line.options().others()).containsExactly("--add-opens", "a/b=c", "-Dk=v");
    assertThat(line.options().classPath(Map.of("CLASSPATH", "e"))).containsExactly("y", "z");
  }

  @Test
  void everyKindOfTargetIsKnown() {
    assertThat(parse("-jar -Xmx1g a.jar").kind()).isEqualTo(JavaLine.Kind.JAR);
    assertThat(parse("--module=a/b").kind()).isEqualTo(JavaLine.Kind.MODULE);
    assertThat(parse("A.java").kind()).isEqualTo(JavaLine.Kind.SOURCE);
    assertThat(parse("-version").kind()).isEqualTo(JavaLine.Kind.NOTHING);
    assertThatThrownBy(() -> parse("-cp")).hasMessage("-cp must be followed by a path.");
  }

  @Test
  void theClassPathFallsBackOnTheEnvironmentAndThenOnTheDirectory() {
    assertThat(parse("A").options().classPath(Map.of("CLASSPATH", "e:"))).containsExactly("e", ".");
    assertThat(parse("A").options().classPath(Map.of())).containsExactly(".");
  }

  @Test
  void argumentFilesHaveQuotesEscapesAndComments() {
    assertThat(ArgumentFile.split("a\r\n# no\n-D'x y'=\"1\\t\\\n   2\" c:\\d ''"))
        .containsExactly("a", "-Dx y=1\t2", "c:\\d", "");
  }

  @Test
  void ranksShareTheHost() {
    assertThat(new HostShare(64, 2).options(List.of()))
        .contains("-XX:MaxRAMPercentage=1.171", "-XX:+UseSerialGC", "-XX:-UsePerfData");
    assertThat(new HostShare(4, 32).options(List.of()))
        .contains("-XX:ParallelGCThreads=8", "-XX:CICompilerCount=4")
        .doesNotContain("-XX:+UseSerialGC");
  }

  @Test
  void theUsersChoicesAreLeftAlone() {
    var users =
        List.of(
            "-Xmx1g",
            "-XX:+UseZGC",
            "-XX:ParallelGCThreads=3",
            "-XX:CICompilerCount=3",
            "-XX:+UsePerfData");
    assertThat(new HostShare(4, 4).options(users)).isEmpty();
  }

  @Test
  void theCacheIsLeftOutWhereTheJvmCouldRefuseIt() {
    var share = new HostShare(2, 2);
    Path cache = Path.of("c");
    assertThat(StartupCache.options(cache, List.of("-Xmx2g", "-Da=b"), share))
        .contains("-XX:AOTCache=c");
    for (String option : List.of("-Xmx40G", "-Xmx", "-Xshare:off", "--add-opens=a/b=c")) {
      assertThat(StartupCache.options(cache, List.of(option), share)).isEmpty();
    }
  }
}
