package org.gamelan.system.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gamelan.system.Command.ROOT;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.gamelan.system.Command;
import org.gamelan.system.Result;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A first day with Gamelan, outside the checkout. Each step uses what the ones before it made. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class InstallTest {
  private static final String VERSION = System.getProperty("project.version");
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

  @TempDir static Path folder;

  private static Path at(String path) {
    return folder.resolve(path.replace("VERSION", VERSION));
  }

  private static Result maven(Command command) {
    Result result =
        command
            .with("-B", "-Dmaven.repo.local=" + at("repository"))
            .limit(Duration.ofMinutes(5))
            .run();
    assertThat(result.status()).as(result.out() + result.err()).isZero();
    return result;
  }

  private static void assertRanHeat(Result result, Newcomer user) {
    assertThat(result.succeeded().lines().getFirst()).endsWith("on 2 x 1 ranks");
    assertThat(user.home().resolve("heat.png")).isNotEmptyFile();
  }

  @Test
  @Order(1)
  void cloneBuildsItselfAndRunsHeat() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    // The files as they are now, committed or not.
    String publish =
        """
        git init -q --bare "$GIT_DIR" && git --work-tree=. add --all &&
        git --work-tree=. -c user.name=Test -c user.email=test@example.org commit -q --no-gpg-sign -m All &&
        chmod -R a+rX "$GIT_DIR"
        """;
    Command.of("sh", "-c", publish).in(ROOT).env("GIT_DIR", at("origin.git")).run().succeeded();
    var user = Newcomer.at(at("first"));
    user.command("cp", "-R", at("origin.git"), "gamelan.git").run().succeeded();
    user.command("git", "clone", "-q", "file://" + at("first/gamelan.git")).run().succeeded();
    HttpServer mirror = Repositories.mirrorFor(user);
    try {
      Command heat = user.command("gamelan/bin/mpiexec", "-n", 2, "gamelan/examples/Heat.java");
      assertRanHeat(heat.env("MAVEN_OPTS", "-Duser.home=" + user.home()).run(), user);
    } finally {
      mirror.stop(0);
    }
  }

  @Test
  @Order(2)
  void artifactsAreInstalledWithSourcesAndJavadoc() throws IOException {
    Repositories.chained(at("repository"));

    maven(Command.of(at("first/gamelan/bin/package"), "install"));
    for (String name : List.of("", "-launcher", "-openmpi", "-mpj", "-junit")) {
      String stem =
          "repository/org/gamelan/gamelan%s/VERSION/gamelan%s-VERSION".formatted(name, name);
      assertThat(entries(at(stem + ".jar"))).anyMatch(entry -> entry.endsWith(".class"));
      assertThat(entries(at(stem + "-sources.jar"))).anyMatch(entry -> entry.endsWith(".java"));
      assertThat(entries(at(stem + "-javadoc.jar"))).contains("index.html");
    }
    assertThat(entries(at("first/gamelan/distribution/target/gamelan-VERSION.zip")))
        .contains("gamelan-" + VERSION + "/bin/mpiexec.cmd");
  }

  private static List<String> entries(Path archive) throws IOException {
    try (var zip = new ZipFile(archive.toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }

  private static List<Path> caches(Path cacheFolder) throws IOException {
    try (Stream<Path> files = Files.walk(cacheFolder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  @Order(3)
  void readOnlyArchiveRunsHeatThroughLinksAndCachesAtHome() throws IOException {
    Path place = Files.createDirectory(at("a place"));
    Command.of("tar", "-xzf", at("first/gamelan/distribution/target/gamelan-VERSION.tar.gz"))
        .in(place)
        .run()
        .succeeded();
    Command.of("chmod", "-R", "a-w", place).run().succeeded();
    Path current = Files.createSymbolicLink(at("current"), at("a place/gamelan-VERSION"));
    Path mpirun = Files.createSymbolicLink(at("mpirun"), current.resolve("bin/mpirun"));
    var user = Newcomer.at(at("second"));
    user.command(mpirun, "--version").run().succeeded();
    assertThat(user.home()).isEmptyDirectory();

    Path heat = current.resolve("examples/Heat.java");
    assertRanHeat(user.command(mpirun, "-n", 2, heat).run(), user);
    List<Path> caches = caches(user.home().resolve(".cache/gamelan"));
    assertThat(caches).hasSize(2).allMatch(file -> file.toString().endsWith(".aot"));
    var made = Files.getLastModifiedTime(caches.getFirst());

    Path hello = current.resolve("examples/Hello.java");
    assertThat(user.command(mpirun, "-n", 1, "-Xmx64m", "-Xlog:class+load", hello).run().out())
        .containsPattern("org.gamelan.Mpi source: shared objects file");
    assertThat(Files.getLastModifiedTime(caches.getFirst())).isEqualTo(made);
    assertThat(user.command(mpirun, "-n", 1, hello).env("HOME", place).run().succeeded().lines())
        .as("with no room for caches")
        .containsExactly("Hello from rank 0 of 1");
  }

  @Test
  @Order(4)
  void starterProjectBuildsAndPassesItsTest() {
    Command.of("cp", "-R", at("current/examples/project"), at("pi")).run().succeeded();
    Command.of("chmod", "-R", "u+w", at("pi")).run().succeeded();
    assertThat(maven(Command.of("mvn", "package").in(at("pi"))).out())
        .contains("Tests run: 3, Failures: 0, Errors: 0, Skipped: 0")
        .doesNotContain("[WARNING]");
  }

  private static String installed(String name) {
    return at("repository/org/gamelan/%s/VERSION/%s-VERSION.jar".formatted(name, name)).toString();
  }

  private static void assertGivesPi(Command command, int ranks) {
    Result result = command.in(at("pi/target")).env("GAMELAN_CACHE", "off").run();
    assertThat(result.out())
        .as(result.err())
        .isEqualTo("On " + ranks + " ranks, pi is 3.1415927\n");
    assertThat(result.err()).doesNotContain("WARNING");
    assertThat(result.status()).isZero();
  }

  @Test
  @Order(5)
  void libraryWorksOnBothPathsAndInFatJar() {
    String jars = "pi-1.0.jar:" + installed("gamelan");
    String launcher = installed("gamelan-launcher") + ":" + at("current/lib/picocli.jar");
    assertGivesPi(Command.of(JAVA, "-Dgamelan.np=3", "-jar", "pi.jar"), 3);
    assertGivesPi(Command.of(at("mpirun"), "-n", 2, "pi.jar"), 2);
    assertGivesPi(
        Command.of(JAVA, "--enable-native-access=ALL-UNNAMED", "-cp", jars, "org.example.Pi"), 1);
    assertGivesPi(
        Command.of(JAVA, "--enable-native-access=org.gamelan,ALL-UNNAMED", "-Dgamelan.np=2")
            .with("-p", jars, "-cp", launcher, "-m", "org.example/org.example.Pi"),
        2);
    Command.of(JAVA, "-Dgamelan.np=2", "-cp", jars, "org.example.Pi")
        .in(at("pi/target"))
        .run()
        .failed(1, "Add the Maven dependency org.gamelan:gamelan-launcher");
  }
}
