package org.gamelan.messaging;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Each thread earns the bias with its first turn, and races to keep it in its second. */
@JCStressTest
@Outcome(
    id = {"1, 2", "2, 1"},
    expect = ACCEPTABLE,
    desc = "one after the other")
@Outcome(expect = FORBIDDEN, desc = "both inside at once")
@State
public class BiasedLockStress {
  private final BiasedLock lock = new BiasedLock(1);
  private int turns;

  public BiasedLockStress() {
    lock.allowBias();
  }

  @Actor
  public void first(II_Result seen) {
    seen.r1 = takeTurn();
  }

  @Actor
  public void second(II_Result seen) {
    seen.r2 = takeTurn();
  }

  private int takeTurn() {
    lock.lock();
    lock.unlock();
    lock.lock();
    try {
      int turn = turns + 1;
      Thread.onSpinWait();
      turns = turn;
      return turn;
    } finally {
      lock.unlock();
    }
  }
}
