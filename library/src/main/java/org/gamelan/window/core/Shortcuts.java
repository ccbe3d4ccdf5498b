package org.gamelan.window.core;

import java.lang.ref.Reference;
import org.gamelan.cursor.ShortRuns;
import org.gamelan.datatype.Datatype;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.Reducer;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.Control;
import org.jspecify.annotations.Nullable;

/**
 * Short, plain accesses to mapped memory, which take a few nanoseconds. Each returns false, having
 * done nothing, for any other access and for any mistake: the general way deals with those.
 */
public final class Shortcuts {

  private Shortcuts() {}

  /** A put or a get of items like the buffer's. */
  public static boolean copy(
      Core core, @Nullable Object buffer, int rank, long displacement, boolean puts) {
    Target target = core.epochs.admitMapped(rank);
    Datatype type = ShortRuns.type(buffer);
    if (target == null || buffer == null || type == null) {
      return false;
    }
    long bytes = ShortRuns.bytes(buffer, type);
    long address = target.locate(displacement, bytes, type);
    return address != 0
        && bytes <= ShortRuns.MAX_BYTES
        && ShortRuns.copy(buffer, type, address, (int) bytes, puts);
  }

  /** An accumulate into items like the origin's. */
  public static boolean accumulate(
      Core core, @Nullable Object origin, int rank, long displacement, Op op) {
    Target target = core.epochs.admitMapped(rank);
    Datatype type = ShortRuns.type(origin);
    if (target == null || origin == null || type == null) {
      return false;
    }
    Access access = core.currentAccess();
    Reducer reducer = access.lastReducer(op, type);
    long bytes = ShortRuns.bytes(origin, type);
    long address = target.locate(displacement, bytes, type);
    if (reducer == null || address == 0 || bytes > ShortRuns.MAX_BYTES) {
      return false;
    }
    long operand = ShortRuns.stableAddress(origin);
    if (operand == 0) {
      operand = access.cells.operand;
      if (!ShortRuns.copy(origin, type, operand, (int) bytes, true)) {
        return false;
      }
    }
    Control control = target.control();
    control.enter();
    try {
      reducer.combine(operand, address, address, bytes);
    } finally {
      control.leave();
    }
    Reference.reachabilityFence(origin);
    Reference.reachabilityFence(access);
    return true;
  }
}
