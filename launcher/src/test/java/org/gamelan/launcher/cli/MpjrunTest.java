package org.gamelan.launcher.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.launcher.Dialect;
import org.gamelan.launcher.job.JobPlan;
import org.gamelan.launcher.job.Program;
import org.gamelan.launcher.place.Host;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MpjrunTest {
  private final List<String> notes = new ArrayList<>();

  private JobPlan plan(String line) {
    return Mpjrun.parse(List.of(line.split(" ")), notes::add).orElseThrow();
  }

  private Program parse(String line) {
    JobPlan plan = plan(line);
    assertThat(plan.dialect()).isEqualTo(Dialect.MPJ);
    return plan.programs().getFirst();
  }

  @ParameterizedTest
  @CsvSource({
    "-np 3 Main a -v, java Main R 3 smpdev a -v",
    "Main a -np 3 b, java Main R 3 smpdev a b",
    "-np 3 Main -np 5 -n 7 : -h, java Main R 3 smpdev -np 5 -n 7 : -h",
    "-np 3 -class Main.class, java Main R 3 smpdev",
    "-np 3 java -Xmx1g Main, java Main R 3 smpdev",
    "-dev niodev -np 3 Main a, java Main R 3 niodev a",
    "-np 3 Main a -dev hybdev, java Main R 3 hybdev 0 0 0 0 0 a",
    "-np 3 --no-mpj-arguments Main a, java Main a",
    "-np 3 -Dgamelan.mpj.arguments=off Main a, java Main a"
  })
  void mainGetsRankSizeAndDeviceFirst(String line, String expected) {
    Program program = parse(line);
    assertThat(program.ranks()).isEqualTo(3);
    assertThat(String.join(" ", program.words()).replace(Program.RANK, "R")).isEqualTo(expected);
  }

  @Test
  void theSwitchReachesTheDialect() {
    assertThat(parse("--no-mpj-arguments Main").jvmOptions())
        .contains("-Dgamelan.mpj.arguments=off");
  }

  @Test
  void jarsRunWithOrWithoutTheirOption() {
    for (String line : List.of("-Xmx1g -jar app.jar -np 2", "-np 2 -Xmx1g app.jar")) {
      assertThat(parse(line).jvmOptions()).contains("-Xmx1g", "-jar");
      assertThat(parse(line).words())
          .containsExactly("java", "app.jar", Program.RANK, "2", "smpdev");
    }
  }

  @Test
  void theLineOfAnIdeIsUnderstood() {
    Program program =
        parse(
            "-np 4 -cp mine -javaagent:/ide/lib/idea_rt.jar=5000:/ide/bin -Dfile.encoding=UTF-8"
                + " -XX:+ShowCodeDetailsInExceptionMessages -classpath out app.Main");
    assertThat(program.jvmOptions())
        .containsExactly(
            "--class-path=" + String.join(File.pathSeparator, "mine", "out", "."),
            "-Dfile.encoding=UTF-8",
            "-XX:+ShowCodeDetailsInExceptionMessages");
    assertThat(notes).isEmpty();
  }

  @Test
  void theDefaultIsOneRankPerCoreWhateverTheMachines(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("machines"), "localhost:77");
    for (String option : List.of("-machinesfile ", "-machinefile ")) {
      assertThat(parse(option + file + " -wdir " + folder + " Main"))
          .extracting(Program::ranks, Program::directory)
          .containsExactly(Runtime.getRuntime().availableProcessors(), folder);
    }
  }

  @Test
  void otherMachinesAreUsedUnlessTheDeviceIsMulticore(@TempDir Path folder) throws IOException {
    String line =
        "-machinesfile " + Files.writeString(folder.resolve("m"), "far.invalid") + " Main";
    assertThat(plan("-np 1 -dev niodev " + line).layout().hostOfRank())
        .containsExactly(Host.named("far.invalid"));
    assertThat(plan("-np 1 -dev multicore " + line).layout().hostOfRank())
        .containsExactly(Host.LOCAL);
    assertThat(notes).singleElement().asString().contains("the hosts have no effect");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-psl 131072",
        "-dport 10000",
        "-headnodeip 10.0.0.1",
        "-src",
        "-profile",
        "-debug 24500"
      })
  void optionsWithNothingToDoGetOneLine(String option) {
    assertThat(parse(option + " Main").words()).startsWith("java", "Main");
    assertThat(notes)
        .singleElement()
        .asString()
        .startsWith(option.split(" ", -1)[0])
        .contains("has no effect: ");
  }

  @ParameterizedTest
  @CsvSource({
    "-pn 4 Main, The nearest is -np",
    "-machinesfiel m Main, The nearest is -machinesfile",
    "-claspath a Main, The nearest is -classpath",
    "-dev multicor Main, nearest device is multicore",
    "-np 4, name a class",
    "-np, -np must be followed by a value",
    "Main -np x, not an int",
    "-np 0 Main, at least 1 rank",
    "-np 5000 Main, too many",
    "-machinesfile /no/such Main, there is no host file"
  })
  void badLinesAreRefused(String line, String message) {
    assertThatThrownBy(() -> parse(line)).hasMessageContaining(message);
  }
}
