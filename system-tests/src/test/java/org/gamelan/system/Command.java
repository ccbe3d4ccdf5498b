package org.gamelan.system;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Stream;

/** A real command to run with a time limit. Its words may be of any type that prints well. */
public final class Command {
  /** The project's folder. */
  public static final Path ROOT = Path.of("").toAbsolutePath().resolve("..").normalize();

  private final ProcessBuilder builder;
  private Duration limit = Duration.ofSeconds(30);

  private Command(Stream<?> words) {
    builder = new ProcessBuilder(words.map(String::valueOf).toArray(String[]::new));
    // The build that runs these tests has filled lib, and a second must not start inside it.
    builder.environment().put("GAMELAN_NO_BUILD", "1");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().remove("CLASSPATH");
    builder.environment().remove("SLURM_JOB_ID");
  }

  /** Any command. */
  public static Command of(Object... words) {
    return new Command(Arrays.stream(words));
  }

  /** One of the commands in bin. */
  public static Command bin(String name, Object... words) {
    return of(ROOT.resolve("bin").resolve(name)).with(words);
  }

  /** {@code bin/mpiexec}, which finds the classes of these tests by their names. */
  public static Command mpiexec(Object... words) {
    return bin("mpiexec", words).env("CLASSPATH", testClasses());
  }

  /** A job that runs a class of these tests. */
  public static Command ranks(int count, Class<?> main, Object... arguments) {
    return mpiexec("-n", count, main.getName()).with(arguments);
  }

  /** A job that runs a file of the examples folder, such as "Heat.java". */
  public static Command example(int count, String file, Object... arguments) {
    return bin("mpiexec", "-n", count, ROOT.resolve("examples").resolve(file)).with(arguments);
  }

  /** A job that runs a shell script, which finds its rank in $R. */
  public static Command shell(int count, String script) {
    return mpiexec("-n", count, "sh", "-c", "R=$OMPI_COMM_WORLD_RANK; " + script);
  }

  /** The folder of these tests' classes. */
  public static Path testClasses() {
    var location = Command.class.getProtectionDomain().getCodeSource().getLocation();
    return Path.of(URI.create(location.toString()));
  }

  /** Adds words. */
  public Command with(Object... words) {
    Arrays.stream(words).map(String::valueOf).forEach(builder.command()::add);
    return this;
  }

  /** Sets the working directory. */
  public Command in(Path directory) {
    builder.directory(directory.toFile());
    return this;
  }

  /** Sets an environment variable. */
  public Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  /** Changes the time limit from its 30 seconds. */
  public Command limit(Duration newLimit) {
    limit = newLimit;
    return this;
  }

  /** Runs the command with no input. */
  public Result run() {
    try (var running = start()) {
      return running.finish();
    }
  }

  /** Starts the command, for a test that deals with it while it runs. */
  public Running start() {
    try {
      return new Running(builder.start(), limit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
