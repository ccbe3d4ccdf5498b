package org.gamelan.launcher.job;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.gamelan.launcher.Platform;
import org.gamelan.settings.Setting;

/**
 * A job's private folder, for the launcher's socket, classes compiled from source, and mapped
 * files.
 */
final class Scratch implements AutoCloseable {
  /** The path of a Unix socket has at most 104 bytes. */
  private static final int LONGEST_PARENT = 50;

  private final Path folder;
  private final boolean mapsFiles;

  /** A folder for ranks that get these variables on top of this process's. */
  Scratch(String jobName, Map<String, String> forwarded) {
    String os = forwarded.getOrDefault(Setting.OS.variable(), System.getenv(Setting.OS.variable()));
    mapsFiles =
        (!Platform.LINUX || "portable".equalsIgnoreCase(os))
            && Setting.MEMORY_FOLDER.value().isEmpty()
            && !forwarded.containsKey(Setting.MEMORY_FOLDER.variable());
    String preferred = System.getenv().getOrDefault("TMPDIR", "");
    boolean usable = preferred.length() <= LONGEST_PARENT && preferred.startsWith("/");
    String usual = Platform.WINDOWS ? System.getProperty("java.io.tmpdir") : "/tmp";
    folder = Path.of(usable && new File(preferred).canWrite() ? preferred : usual, jobName);
  }

  void create() throws IOException {
    if (Platform.WINDOWS) {
      Files.createDirectory(folder); // The temporary folder is the user's own there.
      return;
    }
    Files.createDirectory(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  Path folder() {
    return folder;
  }

  Path socket() {
    return folder.resolve("pmi");
  }

  Path classes(int program) {
    return folder.resolve("classes" + program);
  }

  /**
   * Has ranks keep their mapped files here: a rank that is killed cannot delete its own, nor can
   * any on Windows.
   */
  Map<String, String> environment() {
    return mapsFiles ? Map.of(Setting.MEMORY_FOLDER.variable(), folder.toString()) : Map.of();
  }

  /** Removes the socket, and the folder too unless it is still needed. */
  void removeSocket() {
    socket().toFile().delete();
    if (!mapsFiles) {
      folder.toFile().delete();
    }
  }

  @Override
  public void close() {
    remove(folder.toFile());
  }

  private static void remove(File file) {
    File[] children = Files.isSymbolicLink(file.toPath()) ? null : file.listFiles();
    if (children != null) {
      for (File child : children) {
        remove(child);
      }
    }
    file.delete();
  }
}
