package org.gamelan.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Watches the threads of some processes. A JVM goes on compiling after its turn, which would take a
 * core from the next contender.
 */
final class Activity {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(3);
  private static final Duration PAUSE = Duration.ofNanos(200_000);

  private final List<Path> threadFolders = new ArrayList<>();

  void watch(long process) {
    threadFolders.add(Path.of("/proc", Long.toString(process), "task"));
  }

  /** Returns when none of the threads runs or waits for a core, with the time that took. */
  Duration awaitRest() throws IOException, InterruptedException {
    long start = System.nanoTime();
    long deadline = start + LONGEST_WAIT.toNanos();
    for (Path folder : threadFolders) {
      try (DirectoryStream<Path> threads = Files.newDirectoryStream(folder)) {
        for (Path thread : threads) {
          while (isRunnable(thread) && System.nanoTime() < deadline) {
            Thread.sleep(PAUSE);
          }
        }
      }
    }
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private static boolean isRunnable(Path thread) {
    try {
      return Files.readString(thread.resolve("stat"), StandardCharsets.ISO_8859_1).contains(") R ");
    } catch (IOException ended) {
      return false;
    }
  }
}
