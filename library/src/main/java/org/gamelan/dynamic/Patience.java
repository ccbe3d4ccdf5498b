package org.gamelan.dynamic;

import java.util.function.DoubleFunction;
import org.gamelan.error.MpiException;
import org.gamelan.info.Info;
import org.gamelan.messaging.Engine;

/** Ends a wait outside the engine by throwing: when the job fails, on an interrupt, or in time. */
final class Patience implements Runnable {
  private final Engine engine;
  private final long began = System.nanoTime();
  private double seconds;
  private final DoubleFunction<MpiException> lateness;

  /** The hint "timeout" gives the seconds in place of the usual ones. */
  Patience(Engine engine, Info hints, double usual, DoubleFunction<MpiException> lateness) {
    this.engine = engine;
    this.seconds = hints.get("timeout").map(Patience::parse).orElse(usual);
    this.lateness = lateness;
  }

  private static double parse(String value) {
    if (!value.matches("\\d+(\\.\\d*)?")) {
      throw DynamicErrors.badTimeout(value);
    }
    return Double.parseDouble(value);
  }

  /** The other side has been met, so the time limit holds no more. */
  void lift() {
    seconds = Double.POSITIVE_INFINITY;
  }

  void checkWithoutLimit() {
    engine.checkUsable();
    if (Thread.currentThread().isInterrupted()) {
      throw DynamicErrors.interrupted();
    }
  }

  @Override
  public void run() {
    checkWithoutLimit();
    if ((System.nanoTime() - began) * 1e-9 >= seconds) {

      throw lateness.apply(seconds);
    }
  }
}
