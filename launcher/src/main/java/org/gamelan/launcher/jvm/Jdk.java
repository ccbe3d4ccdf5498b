package org.gamelan.launcher.jvm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.Platform;

/** A {@code java} executable that runs ranks, and whether the launcher runs on it too. */
record Jdk(Path java, boolean isOwn) {
  private static final int OLDEST = 25;
  private static final String VERSION_LINE = "JAVA_VERSION=\"";

  static Jdk own() {
    return new Jdk(
        Path.of(System.getProperty("java.home"), "bin", Platform.executable("java")), true);
  }

  /** The JDK that a user named by its path, unless it is too old for the library. */
  static Jdk at(Path java) throws IOException {
    Path real = java.toRealPath();
    Path release = real.resolveSibling("../release");
    if (Files.isReadable(release)) {
      for (String line : Files.readAllLines(release)) {
        if (line.startsWith(VERSION_LINE)) {
          requireRecent(java, line.substring(VERSION_LINE.length()).replace("\"", ""));
        }
      }
    }
    return new Jdk(java, real.equals(own().java().toRealPath()));
  }

  private static void requireRecent(Path java, String version) {
    if (Integer.parseInt(version.split("\\D", 2)[0]) < OLDEST) {
      throw new LaunchException(
          1,
          "%s is Java %s, but ranks need Java %d or later. Write plain \"java\" to use %s."
              .formatted(java, version, OLDEST, own().java()));
    }
  }
}
