package org.gamelan.junit;

import java.io.IOException;
import java.nio.file.Path;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The program of a rank that is a process. It has JUnit run the one test. */
final class RankProcess implements TestExecutionListener {
  /** The configuration parameter that names the {@link Exchange}, and that only a rank has. */
  static final String FOLDER = "org.gamelan.junit.folder";

  private final Exchange exchange;
  private @Nullable Throwable thrown;
  private boolean hasRun;

  private RankProcess(Exchange exchange) {
    this.exchange = exchange;
  }

  /** Takes the folder of the exchange, and the test's unique id. */
  public static void main(String[] arguments) throws Throwable {
    var rank = new RankProcess(new Exchange(Path.of(arguments[0])));
    var request =
        LauncherDiscoveryRequestBuilder.request()
            .selectors(DiscoverySelectors.selectUniqueId(arguments[1]))
            .filters(EngineFilter.includeEngines("junit-jupiter"))
            .configurationParameter(FOLDER, arguments[0])
            // The test that started this job has passed the conditions, and keeps the time.
            .configurationParameter("junit.jupiter.conditions.deactivate", "*")
            .configurationParameter("junit.jupiter.execution.timeout.mode", "disabled")
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .build();
    var silent = LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false);
    LauncherFactory.create(silent.build()).execute(request, rank);
    if (rank.thrown != null) {
      throw rank.thrown;
    } else if (!rank.hasRun) {
      throw new IllegalStateException("this rank cannot find the test " + arguments[1]);
    }
    System.exit(0); // As a test runner does, whatever threads are left.
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    hasRun |= test.isTest();
    if (thrown == null && result.getThrowable().isPresent()) {
      thrown = result.getThrowable().get();
      tell(exchange, thrown);
    }
  }

  /**
   * The rank is not finalized after a failure, which the others would take for their own mistake.
   */
  static void run(Call call, Exchange exchange) throws IOException {
    Mpi mpi = call.takesRank() ? Mpi.start() : null;
    exchange.withPaths(call).invoke(mpi);
    if (mpi != null) {
      mpi.close();
    }
  }

  /** Of MPI's own errors, in either dialect's wrapping too, the launcher knows which came first. */
  private static void tell(Exchange exchange, Throwable thrown) {
    if (!(thrown instanceof MpiException) && !thrown.getClass().getPackageName().equals("mpi")) {
      exchange.offer(new Failure(Integer.parseInt(System.getenv("OMPI_COMM_WORLD_RANK")), thrown));
    }
  }
}
