package org.gamelan.launcher.job;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds back the end of a JVM that gets a signal, until its ranks and files are gone. */
final class CleanUp implements AutoCloseable {
  /** How long that may take, when nobody reads the output. Then the janitor does it. */
  private static final long LIMIT_SECONDS = 3;

  /** A large job's profile takes longer to collect and write. */
  private static final long LIMIT_SECONDS_WITH_PROFILE = 30;

  private final long limitSeconds;
  private final CountDownLatch done = new CountDownLatch(1);

  /** On a signal, {@code interrupt} has the work end, and the work then closes this. */
  CleanUp(Runnable interrupt, boolean hasProfile) {
    limitSeconds = hasProfile ? LIMIT_SECONDS_WITH_PROFILE : LIMIT_SECONDS;
    Runtime.getRuntime().addShutdownHook(new Thread(() -> await(interrupt)));
  }

  private void await(Runnable interrupt) {
    if (done.getCount() == 0) {
      return;
    }
    interrupt.run();
    try {
      var _ = done.await(limitSeconds, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    done.countDown();
  }
}
