package org.gamelan.window.active;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.os.Raw;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.JJ_Result;

/** An origin that leaves a batch at a desk, against the target that answers it. */
@JCStressTest
@Outcome(id = "0, 0", expect = ACCEPTABLE, desc = "not served")
@Outcome(id = "1, 0", expect = ACCEPTABLE, desc = "served, and the origin has not heard yet")
@Outcome(id = "1, 2", expect = ACCEPTABLE, desc = "served and answered")
@Outcome(expect = FORBIDDEN, desc = "a turn came before its data")
@State
public class DeskStress {
  /** Long enough that the orders and the reply each start a line of their own. */
  private static final int BYTES = Raw.CACHE_LINE;

  private final MemorySegment memory = Arena.ofAuto().allocate(4 * BYTES, Raw.CACHE_LINE);
  private final Desk desk = new Desk(memory.address());

  @Actor
  public void origin(JJ_Result seen) {
    Raw.setLong(desk.orders(BYTES), 1);
    desk.setStateRelease(BYTES);
    if (desk.stateAcquire() == Desk.DONE) {
      seen.r2 = Raw.getLong(desk.reply(BYTES, BYTES)) == 2 ? 2 : -1;
    }
  }

  @Actor
  public void target(JJ_Result seen) {
    if (desk.stateAcquire() > 0) {
      seen.r1 = Raw.getLong(desk.orders(BYTES)) == 1 ? 1 : -1;
      Raw.setLong(desk.reply(BYTES, BYTES), 2);
      desk.setStateRelease(Desk.DONE);
    }
  }
}
