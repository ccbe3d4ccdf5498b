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

  /** A compiler that has nothing to do still wakes now and then. */
  private static final long IDLE_NANOS = 100_000;

  private final List<Path> threadFolders = new ArrayList<>();
  private long compilersNanos;

  void watch(long process) {
    threadFolders.add(Path.of("/proc", Long.toString(process), "task"));
  }

  /**
   * Returns when none of the threads runs or waits for a core.
   *
   * @return whether a compiler has worked since the last call
   */
  boolean awaitRest() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    long before = compilersNanos;
    compilersNanos = 0;
    for (Path folder : threadFolders) {
      try (DirectoryStream<Path> threads = Files.newDirectoryStream(folder)) {
        for (Path thread : threads) {
          String state;
          while ((state = read(thread, "stat")).contains(") R ") && System.nanoTime() < deadline) {
            Thread.sleep(PAUSE);
          }
          if (state.contains(" CompilerThre")) {
            compilersNanos += Long.parseLong("0" + read(thread, "schedstat").split(" ", -1)[0]);
          }
        }
      }
    }
    return compilersNanos - before > IDLE_NANOS;
  }

  private static String read(Path thread, String file) {
    try {
      return Files.readString(thread.resolve(file), StandardCharsets.ISO_8859_1);
    } catch (IOException ended) {
      return "";
    }
  }
}
