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
import java.util.stream.Stream;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;
import org.gamelan.startup.pmi.LaunchEnvironment;

/** Makes a program with {@code gamelan.np} and no launcher the launcher of its own ranks. */
public final class OwnLauncher {
  private static final List<String> JARS = List.of("launcher.jar", "gamelan.jar", "picocli.jar");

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
    return System.getenv(LaunchEnvironment.SOCKET) != null;
  }

  /** Whether the program is to start ranks. Neither they nor their children start more. */
  public static boolean isWanted() {
    return !isUnderLauncher() && Setting.NP.count().isPresent();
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
                  .loadClass("org.gamelan.launcher.cli.SelfLaunch")
                  .getMethod("run", Path.class, int.class, boolean.class)
                  .invoke(null, lib, Setting.NP.count().orElseThrow(), isCalledByMpj());
    } catch (ReflectiveOperationException | IOException e) {
      throw new IllegalStateException("the launcher in " + lib + " failed", e);
    }
    System.err.flush();
    Runtime.getRuntime().halt(status);
    return new AssertionError("halt returned");
  }

  private static Path lib() {
    CodeSource source = OwnLauncher.class.getProtectionDomain().getCodeSource();
    try {
      return Path.of(source.getLocation().toURI()).toRealPath().resolveSibling("");
    } catch (URISyntaxException | IOException | RuntimeException e) {
      throw missing(JARS.getFirst() + " beside the library");
    }
  }

  private static URL[] urls(Path lib) throws IOException {
    var urls = new ArrayList<URL>();
    for (String name : JARS) {
      Path jar = lib.resolve(name);
      if (!Files.isRegularFile(jar)) {
        throw missing(jar.toString());
      }
      urls.add(jar.toUri().toURL());
    }
    return urls.toArray(new URL[0]);
  }

  private static MpiException missing(String what) {
    return new MpiException(
        ErrorClass.OTHER,
        "gamelan.np needs the launcher, but there is no "
            + what
            + ". Put the gamelan.jar of Gamelan's lib folder first on the class path, where it"
            + " lies; or start the program with mpiexec or mpjrun.");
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
