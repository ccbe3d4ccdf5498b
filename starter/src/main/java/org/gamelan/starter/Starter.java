package org.gamelan.starter;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * {@code java -jar starter.jar} is {@code mpjrun}. The Windows scripts name other commands in the
 * property {@code gamelan.command}.
 */
public final class Starter {
  private static final long CLEAN_UP_SECONDS = 5;

  private Starter() {}

  /** Runs the command on a recent JDK, and exits with its status. */
  public static void main(String[] arguments)
      throws IOException, InterruptedException, URISyntaxException {
    String name = System.getProperty("gamelan.command", "mpjrun");
    Path jar = Paths.get(Starter.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path lib = jar.toRealPath().resolveSibling("");
    if (!Files.exists(lib.resolve("launcher.jar"))) {
      fail(
          name,
          "there is no launcher.jar beside "
              + jar
              + ". Use the starter.jar in Gamelan's lib folder.");
    }
    Optional<Jdk> jdk = Jdk.find();
    if (!jdk.isPresent()) {
      fail(
          name,
          "needs JDK 25 or later: install it from https://adoptium.net and set JAVA_HOME to it.");
    }
    List<String> command = launcher(jdk.get(), lib);
    command.add(name);
    command.addAll(Arrays.asList(arguments));
    Process launcher = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(launcher)));
    System.exit(launcher.waitFor());
  }

  private static void fail(String name, String message) {
    System.err.println(name + ": " + message);
    System.exit(1);
  }

  private static List<String> launcher(Jdk jdk, Path lib) {
    List<String> command = new ArrayList<>();
    command.add(jdk.java().toString());
    command.addAll(
        Arrays.asList(
            "--enable-native-access=ALL-UNNAMED", "-XX:-UsePerfData", "-Xlog:aot*=off,cds*=off"));
    // Options in these variables are meant for the ranks, and could clash with the launcher's own.
    if (Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .allMatch(name -> System.getenv(name) == null)) {
      command.addAll(Arrays.asList("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
      Path cache = lib.resolve("launcher-" + jdk.version() + ".aot");
      if (Files.exists(cache)) {
        command.add("-XX:AOTCache=" + cache);
      }
    }
    command.addAll(Arrays.asList("-Dgamelan.lib=" + lib, "-Dgamelan.ends.with.parent=true", "-cp"));
    command.add(
        Stream.of("launcher.jar", "gamelan.jar", "picocli.jar")
            .map(name -> lib.resolve(name).toString())
            .collect(Collectors.joining(File.pathSeparator)));
    command.add("org.gamelan.launcher.cli.Main");
    return command;
  }

  /** Windows kills where others signal, so there the launcher is left to notice by itself. */
  private static void end(Process launcher) {
    if (Jdk.WINDOWS) {
      return;
    }
    launcher.destroy();
    try {
      launcher.waitFor(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
