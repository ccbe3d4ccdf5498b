package org.gamelan.benchmarks;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A running {@code mpiexec}. Its output is kept, and shown only if it fails. */
final class Launch implements AutoCloseable {
  /** How long a contender may take to start, to answer an order, or to end. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final Contender contender;
  private final Path log;
  private final Process process;

  Launch(Contender contender, List<String> command) throws IOException {
    this.contender = contender;
    log = Files.createTempFile("gamelan-benchmark", ".log");
    log.toFile().deleteOnExit();
    var builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    // bin/benchmark has built already, and a rebuild must not come in the middle of a run.
    builder.environment().put("GAMELAN_NO_BUILD", "1");
    process = builder.start();
    process.getOutputStream().close();
  }

  /** Calls back when the job has ended, for whatever reason. */
  void onExit(Runnable action) {
    var _ = process.onExit().thenRun(action);
  }

  /** Waits for the job to end well. */
  void finish() throws IOException, InterruptedException {
    if (!process.waitFor(PATIENCE) || process.exitValue() != 0) {
      throw failure("did not end well");
    }
  }

  BenchmarkException failure(String what) throws IOException, InterruptedException {
    process.waitFor(LAST_WORDS);
    return new BenchmarkException((contender.label + " " + what + ".\n" + output()).strip());
  }

  String output() throws IOException {
    return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
  }

  void kill() {
    process.descendants().toList().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      kill();
    }
  }
}
