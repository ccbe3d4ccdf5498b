package org.gamelan.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** A command under way. Closing it kills whatever is left of it. */
public final class Running implements AutoCloseable {
  private final Process process;
  private final Instant deadline;
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<Thread> readers;

  Running(Process process, Duration limit) {
    this.process = process;
    deadline = Instant.now().plus(limit);
    readers = List.of(copy(process.getInputStream(), out), copy(process.getErrorStream(), err));
  }

  /** The command's process. */
  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Standard error so far. */
  public String errors() {
    return err.toString(UTF_8);
  }

  /** Writes to standard input. */
  public void type(String text) throws IOException {
    process.getOutputStream().write(text.getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Waits until standard output so far passes a test, and returns it. */
  public String awaitOutput(Predicate<String> test) {
    await("the expected output", () -> test.test(out.toString(UTF_8)) || hasEnded());
    String text = out.toString(UTF_8);
    assertThat(text).as("output, with standard error: %s", err).matches(test);
    return text;
  }

  /** Waits for a condition, and fails the test at the command's time limit. */
  public void await(String what, BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        fail("Timed out waiting for %s.%nOutput: %s%nErrors: %s", what, out, err);
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  /** Ends the input and waits for the command to end. */
  public Result finish() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    await("the end", this::hasEnded);
    return new Result(process.exitValue(), out.toString(UTF_8), err.toString(UTF_8));
  }

  private boolean hasEnded() {
    return !process.isAlive() && readers.stream().noneMatch(Thread::isAlive);
  }

  @Override
  public void close() {
    if (process.isAlive()) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  private static Thread copy(InputStream from, ByteArrayOutputStream to) {
    return Thread.ofPlatform()
        .daemon()
        .start(
            () -> {
              try {
                from.transferTo(to);
              } catch (IOException e) {
                // The command was killed.
              }
            });
  }
}
