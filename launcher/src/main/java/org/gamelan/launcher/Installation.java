package org.gamelan.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The files that programs are compiled and run with.
 *
 * @param lib the folder of jars
 */
public record Installation(Path lib) {
  /** The installation that the scripts in {@code bin} describe by a system property. */
  public static Installation current() {
    return new Installation(Path.of(System.getProperty("gamelan.lib", "lib")));
  }

  /** The ahead-of-time cache for ranks on the launcher's own JDK, if there is one. */
  public Optional<Path> rankCache(Dialect dialect) {
    Path cache =
        lib.resolve(dialect.launcher() + "-rank-" + System.getProperty("java.version") + ".aot");
    return Files.exists(cache) ? Optional.of(cache) : Optional.empty();
  }

  /** The library's jar. */
  public String library() {
    return lib.resolve("gamelan.jar").toString();
  }

  /** The nullness annotations, which the compiler wants and a running program does not. */
  public String annotations() {
    return lib.resolve("jspecify.jar").toString();
  }

  /** A dialect's jar. */
  public String jar(Dialect dialect) {
    Path jar = lib.resolve(dialect.jarName());
    if (!Files.exists(jar)) {
      throw new LaunchException(1, "this version of Gamelan has no " + jar + ".");
    }
    return jar.toString();
  }

  /** What a running program needs: the library, then the dialect. */
  public List<String> classPath(Dialect dialect) {
    return List.of(library(), jar(dialect));
  }
}
