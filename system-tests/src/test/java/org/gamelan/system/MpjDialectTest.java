package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.ROOT;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the programs in {@code src/test/mpj}. They are compiled as users compile theirs: for Java 8,
 * with {@code mpj.jar} as the only jar of Gamelan's.
 */
class MpjDialectTest {
  private static final Path ASSERTJ =
      Path.of(
          URI.create("" + Assertions.class.getProtectionDomain().getCodeSource().getLocation()));
  private static final Pattern CHECK = Pattern.compile("public static void (\\w+)\\(int rank\\)");

  private static final List<String> checks = new ArrayList<>();

  @TempDir static Path classes;

  @BeforeAll
  static void compile() throws IOException {
    var words = new ArrayList<>(List.of("--release", "8", "-Xlint:-options", "-proc:none"));
    words.addAll(List.of("-d", classes.toString(), "-cp", path(ROOT.resolve("lib/mpj.jar"))));
    try (Stream<Path> sources = Files.list(Path.of("src/test/mpj/checks"))) {
      for (Path source : sources.toList()) {
        words.add(source.toString());
        CHECK
            .matcher(Files.readString(source))
            .results()
            .forEach(each -> checks.add(each.group(1)));
      }
    }
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, words.toArray(new String[0]))).isZero();
  }

  @Test
  void everyCheckPassesOnThreeRanks() {
    assertThat(job(3, "checks.Runner", "mine").succeeded().lines())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(checks);
  }

  @Test
  void abortFromTimerGivesItsStatus() {
    job(2, "checks.Endings", "abortFromTimer").failed(42, "Abort was called at checks.Endings");
  }

  @Test
  void abortFromExceptionHandlerNeverLooksLikeSuccess() {
    job(2, "checks.Endings", "abortFromHandler").failed(1, "aborted");
  }

  @Test
  void uncaughtMistakeNamesTheCallAndTheLine() {
    job(2, "checks.Endings", "matrixAsInts")
        .failed(
            1, "on rank 0 in Send: MPI.INT needs an array of int", "Endings.main(Endings.java:");
  }

  private static Result job(int ranks, String main, String argument) {
    return Command.bin("mpjrun", "-np", ranks, "-cp", path(classes), main, argument).run();
  }

  private static String path(Path first) {
    return first + File.pathSeparator + ASSERTJ;
  }
}
