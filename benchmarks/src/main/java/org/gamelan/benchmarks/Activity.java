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

  /** Fewer new pages than this cost a turn next to nothing. */
  private static final long FEW_PAGES = 32;

  private final List<Path> processes = new ArrayList<>();
  private long residentPages;
  private long compilersNanos;

  void watch(long process) {
    processes.add(Path.of("/proc", Long.toString(process)));
  }

  /**
   * Returns when none of the threads runs or waits for a core.
   *
   * @return whether, since the last call, a compiler has worked or new memory has been touched
   */
  boolean awaitRest() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    long nanos = 0;
    long pages = 0;
    for (Path process : processes) {
      try (DirectoryStream<Path> threads = Files.newDirectoryStream(process.resolve("task"))) {
        for (Path thread : threads) {
          String state = read(thread, "stat");
          while (state.contains(") R ") && System.nanoTime() < deadline) {
            Thread.sleep(PAUSE);
            state = read(thread, "stat");
          }
          nanos += state.contains(" CompilerThre") ? number(thread, "schedstat", 0) : 0;
        }
      }
      pages += number(process, "statm", 1);
    }
    boolean isWarming = nanos - compilersNanos > IDLE_NANOS || pages - residentPages > FEW_PAGES;
    compilersNanos = nanos;
    residentPages = pages;
    return isWarming;
  }

  private static long number(Path folder, String file, int index) {
    String text = read(folder, file);
    return text.isEmpty() ? 0 : Long.parseLong(text.split(" ", -1)[index]);
  }

  private static String read(Path folder, String file) {
    try {
      return Files.readString(folder.resolve(file), StandardCharsets.ISO_8859_1);
    } catch (IOException ended) {
      return "";
    }
  }
}
