package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.ROOT;
import static org.gamelan.system.Command.bin;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.gamelan.Mpi;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs from MPJ Express and Open MPI, started the ways that their owners start them. */
class MigrationTest {
  private static final String JAVA = System.getProperty("java.home") + "/bin/java";
  private static final Path LIB = ROOT.resolve("lib");

  /** Not public, and it reads its first argument before Init. */
  private static final String MPJ =
      """
      import mpi.*;
      class Old {
        public static void main(String[] args) throws Exception {
          String early = args.length > 3 ? args[3] : "none";
          String[] own = MPI.Init(args);
          if (early.equals("throw")) throw new IllegalStateException("out of tune");
          System.out.println(Helper.place() + " " + early + " " + String.join("|", own));
          if (early.equals("hang")) Thread.sleep(100000);
          MPI.Finalize();
          System.exit(0);
        }
      }
      class Helper {
        static String place() { return MPI.COMM_WORLD.Rank() + "/" + MPI.COMM_WORLD.Size(); }
      }
      """;

  private static final String OPEN_MPI =
      """
      import mpi.*;
      class Open {
        public static void main(String[] args) throws MPIException {
          MPI.Init(args);
          System.out.println(MPI.COMM_WORLD.getRank() + " " + String.join("|", args));
          MPI.Finalize();
        }
      }
      """;

  @TempDir static Path folder;

  @BeforeAll
  static void compileForJava8() throws IOException {
    compile("mpj.jar", ".", Map.of("Old", MPJ));
    compile("mpi.jar", ".", Map.of("Open", OPEN_MPI));
    compile(
        "mpj.jar",
        "stale",
        Map.of(
            "MPI", "package mpi; public class MPI {}",
            "User_function", "package mpi; public class User_function {}",
            "CommandLine", "package picocli; public class CommandLine {}"));
    run(
        "jar",
        "-c",
        "-f",
        folder + "/fat.jar",
        "-e",
        "Old",
        "-C",
        folder + "/stale",
        ".",
        "-C",
        "" + folder,
        "Old.class",
        "-C",
        "" + folder,
        "Helper.class");
  }

  private static void compile(String jar, String into, Map<String, String> sources)
      throws IOException {
    var words = new ArrayList<>(List.of("--release", "8", "-Xlint:-options", "-proc:none"));
    words.addAll(
        List.of("-cp", LIB.resolve(jar).toString(), "-d", folder.resolve(into).toString()));
    Path tree = Files.createDirectories(folder.resolve(into).resolve("src"));
    for (var source : sources.entrySet()) {
      words.add(
          Files.writeString(tree.resolve(source.getKey() + ".java"), source.getValue()).toString());
    }
    run("javac", words.toArray(new String[0]));
  }

  private static void run(String tool, String... words) {
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  private static List<String> sortedLines(Command command) {
    return command.in(folder).run().succeeded().lines().stream().sorted().toList();
  }

  private static Command starter(Object... words) {
    return Command.of(JAVA, "-jar", LIB.resolve("starter.jar")).with(words).in(folder);
  }

  /** A program as an IDE starts it: no launcher, and one of our jars after the user's classes. */
  private static Command inIde(String jar, Object... words) {
    return Command.of(JAVA, "-cp", "." + File.pathSeparator + LIB.resolve(jar))
        .with(words)
        .in(folder);
  }

  @Test
  void mpjrunPutsThreeArgumentsFirstAndEightRanksFinalize() {
    assertThat(sortedLines(bin("mpjrun.sh", "Old", "a b", "c", "-np", 8)))
        .isEqualTo(IntStream.range(0, 8).mapToObj(rank -> rank + "/8 a b a b|c").toList());
  }

  @Test
  void theThreeArgumentsCanBeTurnedOff() {
    assertThat(sortedLines(bin("mpjrun", "-np", 1, "--no-mpj-arguments", "Old", 0, 2, "smpdev")))
        .containsExactly("0/1 none 0|2|smpdev");
  }

  @Test
  void mpirunRunsTheMpjDialectWhenItsJarIsOnTheClassPath() {
    assertThat(
            sortedLines(
                bin(
                    "mpirun",
                    "-np",
                    2,
                    "java",
                    "-cp",
                    LIB + "/mpj.jar:.",
                    "Old",
                    0,
                    0,
                    "native",
                    "a")))
        .containsExactly("0/2 a a", "1/2 a a");
  }

  @Test
  void oursWinsOverTheOldClassesInFatJar() {
    assertThat(sortedLines(bin("mpjrun", "-np", 1, "-jar", "fat.jar", "a")))
        .containsExactly("0/1 a a");
    assertThat(sortedLines(bin("mpirun", "-np", 1, "fat.jar", 0, 0, "native", "a")))
        .containsExactly("0/1 a a");
  }

  @Test
  void theWrongDialectIsToldWhichLauncherToUse() {
    bin("mpiexec", "-n", 2, "Old").in(folder).run().failed(1, "MPJ Express. Start it with mpjrun.");
    bin("mpjrun", "-np", 1, "Open").in(folder).run().failed(1, "Start it with mpiexec.");
    bin("mpiexec", "-n", 1, "src/Old.java").in(folder).run().failed(1, "Start it with mpjrun.");
  }

  @Test
  void failuresReachTheStartersStatus() {
    Result result = starter("-np", 2, "-classpath", folder, "Old", "throw").run();
    assertThat(result.failed(1, "mpjrun: rank ", "out of tune").err()).doesNotContain("Start it");
    starter("-np", 1, "Absent").run().failed(1, "could not find the class Absent");
  }

  @Test
  void stopButtonLeavesNoRankBehind() {
    try (var job = starter("-np", 2, "Old", "hang").start()) {
      job.awaitOutput(text -> text.lines().count() == 2);
      List<ProcessHandle> family = job.handle().descendants().toList();
      job.handle().destroyForcibly();
      job.await("the ranks' end", () -> family.stream().allMatch(MigrationTest::isGone));
      assertThat(family).hasSizeGreaterThan(2);
    }
  }

  /** An orphan that has ended counts as alive until some process collects it. */
  private static boolean isGone(ProcessHandle process) {
    return process.info().command().isEmpty();
  }

  @Test
  void theStarterIsForJava8() throws IOException {
    try (var jar = new JarFile(LIB.resolve("starter.jar").toFile())) {
      for (String name : List.of("Starter", "Jdk")) {
        byte[] header =
            jar.getInputStream(jar.getEntry("org/gamelan/starter/" + name + ".class"))
                .readNBytes(8);
        assertThat((int) header[7]).isEqualTo(52);
      }
    }
  }

  @Test
  void daemonCommandsSucceedAndSayThatTheyAreNotNeeded() {
    for (String name :
        List.of("mpjboot", "mpjhalt", "mpjstatus", "mpjinfo", "mpjclean", "mpjdaemon")) {
      assertThat(bin(name, "machines").run().succeeded().out()).startsWith(name + " is not needed");
    }
  }

  @Test
  void mainStartsItsOwnRanksInBothDialects() {
    String note = "each rank now runs main from its beginning";
    assertThat(
            inIde("mpj.jar", "-Dgamelan.np=2", "Old", "a b", "-np", ":")
                .run()
                .failed(0, note)
                .lines())
        .containsExactlyInAnyOrder("0/2 a b a b|-np|:", "1/2 a b a b|-np|:");
    assertThat(inIde("mpi.jar", "Open", "", ":").env("GAMELAN_NP", 2).run().failed(0, note).lines())
        .containsExactlyInAnyOrder("0 |:", "1 |:");
    inIde("mpj.jar", "-Dgamelan.np=2", "Old", "throw").run().failed(1, "out of tune");
  }

  @Test
  void mainStartsItsOwnRanksWithItsOptionsBesideItsOwnPicocli() {
    String classPath =
        String.join(File.pathSeparator, "stale", "" + Command.testClasses(), LIB + "/gamelan.jar");
    Result result =
        Command.of(
                JAVA,
                "-Dgamelan.np=3",
                "-Dgreeting=good day",
                "-cp",
                classPath,
                Greeter.class.getName())
            .in(folder)
            .run();
    assertThat(result.failed(7, "exited with status 7").lines()).containsExactly("good day from 3");
  }

  @Test
  void mainStartsItsOwnRanksFromSourceWithTheLibraryAsModule() {
    Result result =
        Command.of(
                JAVA,
                "-Dgamelan.np=2",
                "-p",
                LIB.resolve("gamelan.jar"),
                "--add-modules",
                "org.gamelan")
            .with(ROOT.resolve("examples/Hello.java"))
            .run();
    assertThat(result.failed(0).lines())
        .containsExactly("Hello from rank 0 of 2", "Hello from rank 1 of 2");
    assertThat(result.err()).hasLineCount(1);
  }

  @Test
  void withoutLauncherItIsSaidWhatIsMissing() throws IOException {
    Path alone = Files.copy(LIB.resolve("gamelan.jar"), folder.resolve("gamelan-0.1.jar"));
    String classPath = Command.testClasses() + File.pathSeparator + alone;
    Command.of(JAVA, "-Dgamelan.np=2", "-cp", classPath, Greeter.class.getName())
        .run()
        .failed(1, "org.gamelan:gamelan-launcher");
    inIde("mpi.jar", "-Dgamelan.np=two", "Open").run().failed(1, "Set it to a whole number");
    assertThat(inIde("mpj.jar", "Old").run().failed(1).err()).contains("MPIException", "mpjrun");
  }

  static final class Greeter {
    private Greeter() {}

    static void main() {
      boolean first;
      try (var mpi = Mpi.start()) {
        first = mpi.world().rank() == 0;
        if (first) {
          IO.println(System.getProperty("greeting") + " from " + mpi.world().size());
        }
      }
      System.exit(first ? 7 : 0);
    }
  }
}
