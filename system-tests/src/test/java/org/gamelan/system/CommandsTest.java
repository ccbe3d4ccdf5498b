package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.ROOT;
import static org.gamelan.system.Command.bin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts in bin: finding a JDK, building on first use, and the small commands. */
class CommandsTest {
  @TempDir Path folder;

  private Path script(String name, String body) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + body);
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  /** A command that finds the folder's "tools" first on its PATH. */
  private Command withTools(Command command) {
    return command.env("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
  }

  private Command withOldDefaultJdk(Command command) throws IOException {
    script("jdks/17/bin/javac", "exit 9");
    script("jdks/17/bin/java", "exit 9");
    Files.writeString(folder.resolve("jdks/17/release"), "JAVA_VERSION=\"17.0.15\"\n");
    return command
        .env("PATH", folder.resolve("jdks/17/bin") + ":" + System.getenv("PATH"))
        .env("JAVA_HOME", folder.resolve("jdks/17"))
        .env("GAMELAN_JDK_FOLDERS", folder.resolve("jdks"));
  }

  /** A checkout that was never built, whose Maven is a script. */
  private Command inCheckout(String maven) throws IOException {
    Path checkout = folder.resolve("a checkout");
    if (!Files.exists(checkout)) {
      Files.createDirectories(checkout.resolve("library/src/main"));
      Files.createFile(checkout.resolve("pom.xml"));
      Command.of("cp", "-R", "bin", "libexec", checkout).in(ROOT).run().succeeded();
      script("tools/mvn", "echo noise; echo >>../builds; " + maven);
    }
    return withTools(Command.of(checkout.resolve("bin/gamelan"), "classpath"))
        .env("GAMELAN_NO_BUILD", "")
        .env("JARS", ROOT.resolve("lib"));
  }

  @Test
  void classpathPrintsOnlyThePathEvenThroughLink() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("a link"), ROOT.resolve("bin/gamelan"));
    Path lib = ROOT.toRealPath().resolve("lib");
    assertThat(Command.of(link, "classpath", "openmpi").run().succeeded().out())
        .isEqualTo(lib + "/gamelan.jar:" + lib + "/mpi.jar\n");
    Files.delete(link);
  }

  @Test
  void classpathOfTheMpjDialectHasItsJar() {
    assertThat(bin("gamelan", "classpath", "mpj").run().succeeded().out()).endsWith("/mpj.jar\n");
  }

  @Test
  void helpAndVersion() {
    assertThat(bin("mpiexec", "--help").run().succeeded().out()).contains("--tag-output");
    assertThat(bin("mpiexec", "--version").run().succeeded().out()).containsPattern("Gamelan \\d");
    assertThat(bin("mpijavac", "--showme", "A.java").run().succeeded().out()).contains("mpi.jar");
    bin("mpiexec", "--tag-outptu", "true").run().failed(2, "--tag-output");
  }

  @Test
  void everyCommandAnswersHelp() throws IOException {
    try (var commands = Files.list(ROOT.resolve("bin"))) {
      for (Path file :
          commands.filter(each -> !each.getFileName().toString().contains(".")).toList()) {
        assertThat(Command.of(file, "--help").run().succeeded().out())
            .as("%s", file)
            .containsAnyOf("Usage: ", "is not needed");
      }
    }
  }

  @Test
  void bashCompletesEveryCommand() {
    String script =
        """
        source <(bin/gamelan completion)
        compopt() { :; }
        tab() {
          COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$*
          $(complete -p "$1" | sed 's/.*-F \\([^ ]*\\).*/\\1/')
          echo "$1:" ${COMPREPLY[@]}
        }
        tab mpiexec -n 2 --ti; tab mpirun --wdi; tab mpjrun.sh --no-m; tab mpijavac --s; tab gamelan cl
        """;
    assertThat(Command.of("bash", "-c", script).in(ROOT).run().succeeded().lines())
        .containsExactly(
            "mpiexec: --timeout",
            "mpirun: --wdir",
            "mpjrun.sh: --no-mpj-arguments",
            "mpijavac: --showme",
            "gamelan: classpath");
  }

  @Test
  void recentJdkIsFoundBehindAnOldDefault() throws IOException {
    Command version = withOldDefaultJdk(bin("mpiexec", "--version"));
    Files.createSymbolicLink(folder.resolve("jdks/25"), Path.of(System.getProperty("java.home")));
    assertThat(version.run().succeeded().out()).contains("Java " + Runtime.version());
    Files.delete(folder.resolve("jdks/25"));
  }

  @Test
  void withNoRecentJdkOneLineSaysHowToGetIt() throws IOException {
    var result = withOldDefaultJdk(bin("mpiexec", "true")).run();
    assertThat(result.failed(1, "needs JDK 25").err()).hasLineCount(1);
  }

  @Test
  void anOldJavaNamedByPathIsRefused() throws IOException {
    withOldDefaultJdk(bin("mpiexec"));
    bin("mpiexec", folder.resolve("jdks/17/bin/java"), "Main").run().failed(1, "is Java 17.0.15");
  }

  @Test
  void concurrentFirstUsesBuildOnceAndAnEditBuildsAgain() throws IOException {
    String maven = "sleep 0.3; cp \"$JARS\"/*.jar lib";
    try (var first = inCheckout(maven).start();
        var second = inCheckout(maven).start()) {
      assertThat(first.finish().succeeded().out()).hasLineCount(1).contains("a checkout/lib");
      second.finish().succeeded();
    }
    inCheckout(maven).run().succeeded();
    assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(1);
    Files.createFile(folder.resolve("a checkout/library/src/main/New.java"));
    inCheckout(maven).run().succeeded();
    assertThat(Files.readAllLines(folder.resolve("builds"))).hasSize(2);
  }

  @Test
  void failedBuildShowsItsLogOnStandardError() throws IOException {
    assertThat(inCheckout("exit 1").run().failed(1, "noise", "build failed").out()).isEmpty();
    assertThat(folder.resolve("a checkout/lib").toFile().list()).doesNotContain(".lock", ".built");
  }

  @Test
  void lockThatCannotBeMadeIsReported() throws IOException {
    script("tools/ln", "echo 'ln: Operation not supported' >&2; exit 1");
    inCheckout("exit 0").run().failed(1, "cannot make its lock", "Operation not supported");
  }

  @Test
  void cacheIsMadeDespiteWrongSettingAndOldFailure() {
    String script =
        """
        root=$0 caches=$PWD
        . "$root/libexec/common.sh"; . "$root/libexec/caches.sh"; find_jdk
        touch -t 202001010000 mpiexec-rank.failed
        make_users_caches mpiexec-rank
        """;
    Command.of("sh", "-c", script, ROOT)
        .in(folder)
        .env("GAMELAN_TRANSPORT", "tpc")
        .run()
        .succeeded();
    assertThat(folder).isDirectoryContaining("glob:**/mpiexec-rank-*.aot");
  }
}
