package org.gamelan.system.dynamic;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** What a process holds, by Linux's account. */
record Footprint(long threads, long descriptors, long mappings) {
  private static final long SETTLING_MILLIS = 500;

  /** Pooled threads, which end when they have been idle for a while. The JVM's come and go too. */
  private static final Pattern TRANSIENT =
      Pattern.compile("gamelan-dialer|process reaper|C\\d Compiler|GC Thread|G1 ");

  /** This process's and its launcher's, once the spawned processes have gone. */
  static List<Footprint> settled() throws IOException, InterruptedException {
    ProcessHandle launcher = ProcessHandle.current().parent().orElseThrow();
    while (launcher.children().count() > 2) {
      Thread.sleep(10);
    }
    // On a busy machine, the launcher's threads for a job take a while to end after its ranks.
    long threads;
    do {
      threads = of(launcher).threads;
      Thread.sleep(SETTLING_MILLIS);
    } while (of(launcher).threads != threads);
    System.gc();
    return List.of(of(ProcessHandle.current()), of(launcher));
  }

  private static Footprint of(ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc/" + process.pid());
    long threads = 0;
    for (File task : proc.resolve("task").toFile().listFiles()) {
      threads += isLasting(task) ? 1 : 0;
    }
    return new Footprint(
        threads,
        proc.resolve("fd").toFile().list().length,
        Files.readAllLines(proc.resolve("maps")).size());
  }

  private static boolean isLasting(File task) {
    try {
      return !TRANSIENT.matcher(Files.readString(task.toPath().resolve("comm"))).lookingAt();
    } catch (IOException ended) {
      return false;
    }
  }

  String growthSince(Footprint before) {
    return (threads - before.threads)
        + " "
        + (descriptors - before.descriptors)
        + " "
        + (mappings - before.mappings);
  }
}
