package org.gamelan.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.bin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The forms in which a Java program is compiled and named. */
class JavaProgramsTest {
  private static final String HELLO =
      """
      package app;
      class Hello {
        public static void main(String[] args) {
          try (org.gamelan.Mpi mpi = org.gamelan.Mpi.start()) {
            System.out.println(mpi.world().size() + " " + String.join("|", args));
          }
        }
      }
      """;

  private Path folder;

  @BeforeEach
  void makeFolderWithSpaces(@TempDir Path temporary) throws IOException {
    folder = Files.createDirectory(temporary.resolve("my work"));
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private Command onTwo(Object... words) {
    return bin("mpiexec", "-n", 2).with(words).in(folder);
  }

  private static void assertGreets(Command job) {
    assertThat(job.with("a b", "-n", "@c").run().succeeded().lines())
        .containsExactly("2 a b|-n|@c", "2 a b|-n|@c");
  }

  @Test
  void compactSourceFileImportsTheModuleAndUsesItsSibling() throws IOException {
    write("src/Words.java", "class Words { static String JOINT = \"|\"; }");
    write(
        "src/Compact.java",
        """
        import module org.gamelan;
        record Unused() {}
        void main(String[] args) {
          try (var mpi = Mpi.start()) {
            IO.println(mpi.world().size() + " " + String.join(Words.JOINT, args));
          }
        }
        """);
    assertGreets(onTwo("src/Compact.java"));
    assertThat(folder.resolve("src").toFile().list()).hasSize(2);
  }

  @Test
  void sourceFileInPackageRunsAfterJava() throws IOException {
    write("src/app/Hello.java", HELLO);
    assertGreets(onTwo("java", "-ea", "--source", "21", "src/app/Hello.java"));
  }

  @Test
  void compileErrorIsPrintedOnce() throws IOException {
    write("Broken.java", "void main() { int x = }");
    onTwo("Broken.java").run().failed(1, "Broken.java:1: error", "no rank was started");
  }

  @Test
  void classesCompiledForJava8RunInEveryForm() throws IOException {
    write("app/Hello.java", HELLO);
    write("options", "-cp 'class files' # a comment\napp.Hello");
    bin("mpijavac", "--release", 8, "-Xlint:-options", "-d", "class files", "app/Hello.java")
        .in(folder)
        .run()
        .succeeded();
    Command.of(System.getProperty("java.home") + "/bin/jar")
        .with("-c", "-f", "app.jar", "-e", "app.Hello", "-C", "class files", ".")
        .in(folder)
        .run()
        .succeeded();
    assertGreets(onTwo("--wdir", "class files", "app.Hello"));
    assertGreets(onTwo("java", "@options"));
    assertGreets(onTwo("java", "-XX:+UseParallelGC", "-cp", "*", "app.Hello"));
    assertGreets(onTwo("app.jar"));
  }

  @Test
  void moduleRuns() throws IOException {
    write("app/Hello.java", HELLO);
    write("module-info.java", "module app { requires org.gamelan; }");
    bin("mpijavac", "-d", "out", "module-info.java", "app/Hello.java").in(folder).run().succeeded();
    assertGreets(onTwo("java", "-p", "out", "-m", "app/app.Hello"));
  }

  @Test
  void ranksStartFromTheCacheWithTheUsersClassPathAppended() {
    var result =
        Command.mpiexec("-n", 1, "java", "-Xmx64m", "-Xlog:class+load")
            .with(JobProgram.class.getName(), "describe")
            .run();
    assertThat(result.succeeded().lines().stream().filter(line -> line.contains("PmiClient ")))
        .singleElement()
        .asString()
        .endsWith("shared objects file");
  }

  @Test
  void optionsInTheEnvironmentDoNotClashWithOurs() {
    var result =
        Command.ranks(2, JobProgram.class, "describe")
            .env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -Xshare:off")
            .run();
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.lines()).hasSize(2);
  }
}
