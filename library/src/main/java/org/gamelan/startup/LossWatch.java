package org.gamelan.startup;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Engine;
import org.gamelan.transport.Losses;
import org.gamelan.transport.Processes;
import org.gamelan.transport.tcp.TcpNetwork;
import org.jspecify.annotations.Nullable;

/**
 * Ends the job when the network has lost a peer, even while this rank computes. Where faults are
 * tolerated, it does so only if the launcher does not confirm the death.
 */
final class LossWatch implements Losses {
  /** A launcher that sees a process end knows more about it, so it gets the first word. */
  private static final Duration LAUNCHERS_TURN = Duration.ofSeconds(3);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(20);

  private final ObjIntConsumer<String> aborter;
  private final boolean tolerant;
  private final Set<Long> lost = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Engine engine;
  private volatile boolean stopped;

  LossWatch(ObjIntConsumer<String> aborter, boolean tolerant) {
    this.aborter = aborter;
    this.tolerant = tolerant;
  }

  boolean isTolerant() {
    return tolerant;
  }

  /** Gives the engine, once there is one. */
  void serve(Engine started) {
    engine = started;
  }

  @Override
  public void processEnded(long process, String explanation) {
    judge(process, true, explanation);
  }

  @Override
  public void hostLost(long process, String explanation) {
    judge(process, false, explanation);
  }

  @Override
  public void awaitWordOf(long process) throws InterruptedException {
    if (tolerant) {
      awaitDeath(process, LAUNCHERS_TURN);
    }
  }

  @Override
  public boolean isDead(long process) {
    Engine running = engine;
    return running != null && running.faults().isDead(process);
  }

  /** This rank has finalized, and needs its peers no more. */
  void stop() {
    stopped = true;
  }

  /** On a thread of its own, since the caller may hold the engine's lock. */
  private void judge(long process, boolean hasEnded, String explanation) {
    if (lost.add(tolerant ? process : 0)) {
      Thread.ofPlatform()
          .daemon()
          .name("gamelan-loss")
          .start(() -> conclude(process, hasEnded, explanation));
    }
  }

  private void conclude(long process, boolean hasEnded, String explanation) {
    try {
      Engine running = engine;
      if (tolerant
          && hasEnded
          && running != null
          && !Processes.inSameJob(process, running.self())) {
        // No launcher tells of another job's ranks.
        running.died(process);
      }
      Duration patience = hasEnded ? LAUNCHERS_TURN : Duration.ZERO;
      if (!awaitDeath(process, tolerant ? TcpNetwork.hostTimeout() : patience)) {
        aborter.accept(explanation, 1);
      }
    } catch (InterruptedException | MpiException jobHasEnded) {
      // Its ranks have been told.
    }
  }

  /** Returns whether the process has ceased to matter in that time. */
  private boolean awaitDeath(long process, Duration patience) throws InterruptedException {
    long start = System.nanoTime();
    while (!stopped && !isDead(process)) {
      if (System.nanoTime() - start >= patience.toNanos()) {
        return false;
      }
      Thread.sleep(BETWEEN_LOOKS);
    }
    return true;
  }
}
