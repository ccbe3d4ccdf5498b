package org.gamelan.benchmarks;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The C libraries from conda-forge, each in a prefix of its own. The cluster tests use them too.
 */
public final class CondaPackages {
  private CondaPackages() {}

  /** The folder that holds the prefixes. */
  public static Path folder() {
    String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
    Path caches =
        cache.isEmpty() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(cache);
    return caches.resolve("gamelan/peers");
  }

  /** The prefix of an MPI, such as "mpich". It is installed if it is not there yet. */
  public static Path install(String name) throws IOException, InterruptedException {
    return install(name, folder(), "micromamba");
  }

  /**
   * A prefix cannot be made elsewhere and renamed, since its files hold its path. So a marker
   * stands beside it until it is whole, and a lock keeps other processes waiting.
   */
  static synchronized Path install(String name, Path folder, String micromamba)
      throws IOException, InterruptedException {
    Path prefix = folder.resolve(name);
    Path marker = folder.resolve(name + ".unfinished");
    if (isWhole(prefix, marker)) {
      return prefix;
    }
    Files.createDirectories(folder);
    try (var lockFile = FileChannel.open(folder.resolve(name + ".lock"), CREATE, WRITE);
        var _ = lockFile.lock()) {
      if (!isWhole(prefix, marker)) {
        Files.writeString(marker, "");
        delete(prefix);
        var command =
            new ArrayList<>(List.of(micromamba, "create", "--yes", "--override-channels"));
        Collections.addAll(
            command, "--channel", "conda-forge", "--prefix", prefix.toString(), name);
        Installer.run(
            command, "install " + name + " into " + prefix, "https://mamba.readthedocs.io");
        Files.delete(marker);
      }
    }
    return prefix;
  }

  private static boolean isWhole(Path prefix, Path marker) {
    return Files.exists(prefix.resolve("bin/mpiexec")) && !Files.exists(marker);
  }

  private static void delete(Path prefix) throws IOException {
    if (Files.exists(prefix)) {
      try (Stream<Path> files = Files.walk(prefix)) {
        for (Path file : files.toList().reversed()) {
          Files.delete(file);
        }
      }
    }
  }
}
