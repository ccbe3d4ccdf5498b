package org.gamelan.window.access;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.TwoRanks;
import org.gamelan.os.Raw;
import org.gamelan.transport.Doorbell;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.IIZ_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/** Two origins against one target's lock and latch. */
public final class ControlStress {
  private static final Engine FIRST = TwoRanks.FIRST.engine();
  private static final Engine SECOND = TwoRanks.SECOND.engine();
  private static final List<Doorbell> DOORBELLS =
      List.of(FIRST.routes().doorbell(), SECOND.routes().doorbell());

  private ControlStress() {}

  /** The words as each origin sees them, and a count that they guard. */
  static final class Guarded {
    private final MemorySegment words = Arena.ofAuto().allocate(Control.BYTES, Raw.CACHE_LINE);
    final Control first = new Control(FIRST, words.address(), DOORBELLS);
    final Control second = new Control(SECOND, words.address(), DOORBELLS);
    private int turns;

    int takeTurn() {
      int turn = turns + 1;
      Thread.onSpinWait();
      turns = turn;
      return turn;
    }

    int takeTurnLocked(Engine engine, Control control, boolean exclusive) {
      if (!control.tryLock(exclusive)) {
        engine.run(control.waitForLock(exclusive, () -> null));
      }
      int turn = takeTurn();
      control.unlock(exclusive);
      return turn;
    }

    /** Whether neither a holder nor a waiter is still counted. */
    boolean isBlank() {
      return Raw.getLongAcquire(words.address()) == 0;
    }
  }

  @JCStressTest
  @Outcome(
      id = {"1, 2, true", "2, 1, true"},
      expect = ACCEPTABLE,
      desc = "one after the other")
  @Outcome(expect = FORBIDDEN, desc = "both inside at once, or a count left behind")
  @State
  public static class WriterExcludesReader {
    private final Guarded window = new Guarded();

    @Actor
    public void writer(IIZ_Result seen) {
      seen.r1 = window.takeTurnLocked(FIRST, window.first, true);
    }

    @Actor
    public void reader(IIZ_Result seen) {
      seen.r2 = window.takeTurnLocked(SECOND, window.second, false);
    }

    @Arbiter
    public void afterwards(IIZ_Result seen) {
      seen.r3 = window.isBlank();
    }
  }

  @JCStressTest
  @Outcome(
      id = {"1, 2, true", "2, 1, true"},
      expect = ACCEPTABLE,
      desc = "one after the other")
  @Outcome(expect = FORBIDDEN, desc = "both inside at once, or a count left behind")
  @State
  public static class WriterExcludesWriter {
    private final Guarded window = new Guarded();

    @Actor
    public void writer(IIZ_Result seen) {
      seen.r1 = window.takeTurnLocked(FIRST, window.first, true);
    }

    @Actor
    public void otherWriter(IIZ_Result seen) {
      seen.r2 = window.takeTurnLocked(SECOND, window.second, true);
    }

    @Arbiter
    public void afterwards(IIZ_Result seen) {
      seen.r3 = window.isBlank();
    }
  }

  @JCStressTest
  @Outcome(
      id = {"1, 2", "2, 1"},
      expect = ACCEPTABLE,
      desc = "one after the other")
  @Outcome(expect = FORBIDDEN, desc = "both inside at once")
  @State
  public static class LatchExcludes {
    private final Guarded window = new Guarded();

    @Actor
    public void first(II_Result seen) {
      seen.r1 = takeTurn(window.first);
    }

    @Actor
    public void second(II_Result seen) {
      seen.r2 = takeTurn(window.second);
    }

    private int takeTurn(Control control) {
      control.enter();
      int turn = window.takeTurn();
      control.leave();
      return turn;
    }
  }
}
