package org.gamelan.window.active;

import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Peer;
import org.gamelan.messaging.Receive;
import org.gamelan.messaging.Send;
import org.gamelan.messaging.Task;
import org.gamelan.window.access.AccessErrors;

/**
 * The wait for a send or receive that depends on a target's server. A target that is in an MPI call
 * answers at once. One that computes or sleeps does not, so its helper thread is rung.
 */
final class Patience extends Task {
  /** About what waking a thread takes. A needless ring takes a core from some rank. */
  private static final long FIRST_RING_NANOS = 25_000;

  private static final long LONGEST_PAUSE_NANOS = 1_000_000;

  private final Context context;
  private final int target;
  private Operation awaited = this;
  private long pause;
  private long nextRing;
  private long position;

  Patience(Context context, int target) {
    this.context = context;
    this.target = target;
  }

  /** Waits for an operation that has been started, and throws if it failed. */
  void await(Operation operation) {
    if (!operation.isDone()) {
      context.engine().run(watch(operation));
      throwFailure(this);
    }
    throwFailure(operation);
  }

  /** Prepares this to be started. It ends when the operation does. */
  Patience watch(Operation operation) {
    if (awaited != operation) {
      awaited = operation;
    }
    pause = 0;
    return this;
  }

  @Override
  protected Step advance() {
    if (awaited.isDone()) {
      return Step.FINISHED;
    }
    // Any dead member may have held what this waits for.
    MpiException obstacle = context.engine().faults().obstacle(context, true);
    if (obstacle != null) {
      context.engine().cancel(awaited);
      throw obstacle;
    }
    long now = System.nanoTime();
    if (pause == 0 || now - nextRing >= 0) {
      long reached = position();
      if (pause > 0 && reached == position) {
        ring();
      }
      position = reached;
      pause = Math.clamp(4 * pause, FIRST_RING_NANOS, LONGEST_PAUSE_NANOS);
      nextRing = now + pause;
    }
    return Step.STUCK;
  }

  /** A target that moves a long message on is at work. Any reading will do. */
  private long position() {
    return awaited instanceof Send send
        ? send.cursor.position()
        : awaited instanceof Receive receive ? receive.cursor.position() : 0;
  }

  private void ring() {
    Peer peer = context.peer(target);
    if (context.engine().hasLeft(peer) && !awaited.isDone()) {
      context.engine().cancel(awaited);
      throw AccessErrors.targetFinalized(target);
    } else if (!peer.doorbell().isWaiting()) {

      peer.doorbell().ring();
    }
  }

  static void throwFailure(Operation done) {
    MpiException failure = done.failure();
    if (failure != null) {
      throw failure;
    }
  }
}
