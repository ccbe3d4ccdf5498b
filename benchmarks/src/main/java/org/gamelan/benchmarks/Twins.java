package org.gamelan.benchmarks;

import java.util.List;
import java.util.function.Function;
import org.gamelan.benchmarks.worker.Worker;

/**
 * A program for the ranks, in both languages.
 *
 * @param java gives the JVM's options, the main class and its first arguments for an API
 * @param folder where in {@code src/main} the C sources are
 * @param options for the C compiler
 */
record Twins(Function<String, List<String>> java, String folder, List<String> options) {
  static final Twins WORKERS =
      new Twins(api -> List.of(Worker.class.getName(), api), "c", List.of("-O2"));
}
