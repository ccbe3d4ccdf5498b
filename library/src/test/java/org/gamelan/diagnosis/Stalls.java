package org.gamelan.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;
import org.gamelan.testing.Job;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes stalls count after a twentieth of the usual time, and collects standard error. */
final class Stalls implements BeforeEachCallback, AfterEachCallback {
  /** Long enough for a deadlock to be declared, if the ranks seemed to be in one. */
  static final Duration SLOW = Duration.ofMillis(500);

  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream usual = System.err;

  @Override
  public void beforeEach(ExtensionContext context) {
    System.setProperty(Setting.STALL_SECONDS.property(), "0.05");
    System.setErr(new PrintStream(printed, true, UTF_8));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    System.setErr(usual);
    List.of(Setting.STALL_SECONDS, Setting.CHECKS, Setting.CALL_LINES)
        .forEach(setting -> System.clearProperty(setting.property()));
  }

  String printed() {
    return printed.toString(UTF_8);
  }

  /** The explanation that the job fails with; each line number reads N. */
  static String failureOf(int ranks, Mpi.Program program) {
    MpiException failure =
        catchThrowableOfType(MpiException.class, () -> Job.THREADS.run(ranks, program));
    assertThat(failure).as("the job's failure").isNotNull();
    return failure.explanation().replaceAll("java:\\d+", "java:N");
  }

  /** Runs a legal program. */
  void assertSilent(int ranks, Mpi.Program program) {
    Job.THREADS.run(ranks, program);
    assertThat(printed()).isEmpty();
  }
}
