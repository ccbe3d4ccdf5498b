package org.gamelan.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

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
    Path prefix = folder().resolve(name);
    if (!Files.exists(prefix.resolve("bin/mpiexec"))) {
      var command =
          new ArrayList<>(List.of("micromamba", "create", "--yes", "--override-channels"));
      Collections.addAll(command, "--channel", "conda-forge", "--prefix", prefix.toString(), name);
      Installer.run(command, "install " + name + " into " + prefix, "https://mamba.readthedocs.io");
    }
    return prefix;
  }
}
