package org.gamelan.startup;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;
import org.gamelan.startup.pmi.ForeignLauncher;
import org.gamelan.startup.pmi.LaunchEnvironment;
import org.jspecify.annotations.Nullable;

/** Makes a program with {@code gamelan.np} and no launcher the launcher of its own ranks. */
public final class OwnLauncher {
  private static final String ENTRY = "org.gamelan.launcher.cli.SelfLaunch";

  /** The jars that the launcher needs, and a class of each. */
  private static final List<Map.Entry<String, String>> PARTS =
      List.of(
          Map.entry("launcher.jar", ENTRY),
          Map.entry("gamelan.jar", "org.gamelan.Mpi"),
          Map.entry("picocli.jar", "picocli.CommandLine"));

  /**
   * Looks in its own jars first: the program may have another picocli, or the library as a module.
   */
  private static final class LauncherLoader extends URLClassLoader {
    LauncherLoader(URL[] jars) {
      super(jars, ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (!name.startsWith("org.gamelan.") && !name.startsWith("picocli.")) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  private OwnLauncher() {}

  /** Whether a launcher started this process, or a process above it. */
  public static boolean isUnderLauncher() {
    return System.getenv(LaunchEnvironment.SOCKET) != null || ForeignLauncher.current().isPresent();
  }

  /** Whether the program is to start ranks. Neither they nor their children start more. */
  public static boolean isWanted() {
    boolean isRank =
        System.getenv(LaunchEnvironment.SOCKET) != null
            || (ForeignLauncher.current().isPresent() && !ForeignLauncher.isLoneTask());
    return !isRank && Setting.NP.count().isPresent();
  }

  /**
   * Runs the job and ends this process with its status. The program's shutdown hooks belong to its
   * ranks, so they do not run. The result is there so that callers can write {@code throw}.
   */
  public static synchronized Error runJob() {
    Path lib = lib();
    System.out.flush();
    int status;
    try (var loader = new LauncherLoader(urls(lib))) {
      status =
          (int)
              loader
                  .loadClass(ENTRY)
                  .getMethod("run", Path.class, int.class, boolean.class)
                  .invoke(null, lib, Setting.NP.count().orElseThrow(), isCalledByMpj());
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException("the launcher failed", e);
    }
    System.err.flush();
    Runtime.getRuntime().halt(status);
    return new AssertionError("halt returned");
  }

  /** The jar or folder that a class came from. */
  public static Path home(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    try {
      return Path.of(source.getLocation().toURI()).toRealPath();
    } catch (URISyntaxException | IOException | RuntimeException e) {
      throw missing("file that holds " + type.getName());
    }
  }

  /** The launcher's jars in the folder lib, or else wherever the program has them. */
  static List<Path> jars(@Nullable Path lib) {
    var jars = new ArrayList<Path>();
    for (Map.Entry<String, String> part : PARTS) {
      jars.add(lib == null ? homeOf(part.getValue()) : lib.resolve(part.getKey()));
    }
    return jars;
  }

  private static URL[] urls(@Nullable Path lib) throws IOException {
    var urls = new ArrayList<URL>();
    for (Path jar : jars(lib)) {
      urls.add(jar.toUri().toURL());
    }
    return urls.toArray(new URL[0]);
  }

  static @Nullable Path lib() {
    Path lib = home(OwnLauncher.class).resolveSibling("");
    return PARTS.stream().allMatch(part -> Files.isRegularFile(lib.resolve(part.getKey())))
        ? lib
        : null;
  }

  private static Path homeOf(String className) {
    try {
      return home(Class.forName(className, false, OwnLauncher.class.getClassLoader()));
    } catch (ClassNotFoundException e) {
      throw missing("class " + className);
    }
  }

  private static MpiException missing(String what) {
    return new MpiException(
        ErrorClass.OTHER,
        "starting ranks needs the launcher, but there is no "
            + what
            + ". Add the Maven dependency org.gamelan:gamelan-launcher; or put the gamelan.jar of"
            + " Gamelan's lib folder first on the class path, where it lies; or start the program"
            + " with mpiexec or mpjrun.");
  }

  /** Both dialects may be on the class path of a program that uses neither. */
  private static boolean isCalledByMpj() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .map(StackWalker.StackFrame::getDeclaringClass)
                    .filter(type -> type.getName().equals("mpi.MPI"))
                    .flatMap(type -> Stream.of(type.getFields()))
                    .anyMatch(field -> field.getName().equals("OBJECT")));
  }
}
