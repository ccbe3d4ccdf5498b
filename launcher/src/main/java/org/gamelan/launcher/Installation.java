package org.gamelan.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.gamelan.startup.OwnLauncher;

/**
 * The files that programs are compiled and run with.
 *
 * @param lib the folder of jars; if embedded, the jar or folder that holds the library's classes
 * @param caches the folder of start-up caches
 * @param isEmbedded whether the program brings Gamelan along, from Maven or inside its own jar
 */
public record Installation(Path lib, Path caches, boolean isEmbedded) {
  /** A folder of jars, with its caches. */
  public Installation(Path lib) {
    this(lib, lib, false);
  }

  /** The installation that the scripts in {@code bin} describe by system properties, if any. */
  public static Installation current() {
    String lib = System.getProperty("gamelan.lib");
    return lib == null
        ? embedded()
        : new Installation(Path.of(lib), Path.of(System.getProperty("gamelan.caches", lib)), false);
  }

  /** The library that the launcher itself runs on. A dialect is the program's to bring. */
  public static Installation embedded() {
    Path library = OwnLauncher.home(OwnLauncher.class);
    return new Installation(library, library, true);
  }

  /** The version of this launcher. */
  public static String version() {
    return String.valueOf(Installation.class.getPackage().getImplementationVersion());
  }

  /** The folder that holds {@code bin} and {@code lib}. */
  public Path root() {
    return lib.toAbsolutePath().resolve("..").normalize();
  }

  /** The ahead-of-time cache for ranks on the launcher's own JDK, if there is one. */
  public Optional<Path> rankCache(Dialect dialect) {
    Path cache =
        caches.resolve(dialect.launcher() + "-rank-" + System.getProperty("java.version") + ".aot");
    return Files.exists(cache) ? Optional.of(cache) : Optional.empty();
  }

  /** The commands for the ranks' just-in-time compilers, which come with the scripts. */
  public Optional<Path> compilerHints() {
    Path hints = lib.resolveSibling("libexec").resolve("compiler-hints");
    return !isEmbedded && Files.exists(hints) ? Optional.of(hints) : Optional.empty();
  }

  /** The library's jar. */
  public String library() {
    return (isEmbedded ? lib : lib.resolve("gamelan.jar")).toString();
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
    return isEmbedded ? List.of(library()) : List.of(library(), jar(dialect));
  }
}
