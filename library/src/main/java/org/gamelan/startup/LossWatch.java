package org.gamelan.startup;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ObjIntConsumer;
import org.gamelan.error.MpiException;
import org.gamelan.transport.Losses;

/** Ends the job when the network has lost a peer, even while this rank computes. */
final class LossWatch implements Losses {
  /** A launcher that sees a process end knows more about it, so it gets the first word. */
  private static final Duration LAUNCHERS_TURN = Duration.ofSeconds(3);

  private final ObjIntConsumer<String> aborter;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final AtomicBoolean hasLost = new AtomicBoolean();

  LossWatch(ObjIntConsumer<String> aborter) {
    this.aborter = aborter;
  }

  @Override
  public void processEnded(long process, String explanation) {
    abortAfter(LAUNCHERS_TURN, explanation);
  }

  @Override
  public void hostLost(long process, String explanation) {
    abortAfter(Duration.ZERO, explanation);
  }

  /** This rank has finalized, and needs its peers no more. */
  void stop() {
    stopped.countDown();
  }

  private void abortAfter(Duration delay, String explanation) {
    if (!hasLost.getAndSet(true)) {
      Thread.ofPlatform().daemon().name("gamelan-loss").start(() -> abort(delay, explanation));
    }
  }

  private void abort(Duration delay, String explanation) {
    try {
      if (!stopped.await(delay.toNanos(), TimeUnit.NANOSECONDS)) {
        aborter.accept(explanation, 1);
      }
    } catch (InterruptedException | MpiException jobOfThreadsHasEnded) {
      // Its ranks have been told.
    }
  }
}
