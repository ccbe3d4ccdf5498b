package org.gamelan.window.core;

import java.lang.ref.Reference;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Data;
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
    Object memory = memory(buffer);
    Datatype type = type(buffer, memory);
    if (target == null || memory == null || type == null) {
      return false;
    }
    long bytes = bytes(buffer, memory, type);
    long address = target.locate(displacement, bytes, type);
    return address != 0
        && bytes <= PlainRuns.MOST_BYTES
        && core.runs.copy(memory, offset(buffer), address, (int) bytes, puts);
  }

  /** An accumulate into items like the origin's. */
  public static boolean accumulate(
      Core core, @Nullable Object origin, int rank, long displacement, Op op) {
    Target target = core.epochs.admitMapped(rank);
    Object memory = memory(origin);
    Datatype type = type(origin, memory);
    if (target == null || memory == null || type == null) {
      return false;
    }
    Access access = core.currentAccess();
    Reducer reducer = access.lastReducer(op, type);
    long bytes = bytes(origin, memory, type);
    long address = target.locate(displacement, bytes, type);
    if (reducer == null || address == 0 || bytes > PlainRuns.MOST_BYTES) {
      return false;
    }
    long operand = PlainRuns.stableAddress(memory, offset(origin));
    if (operand == 0) {
      operand = access.cells.operand;
      if (!core.runs.copy(memory, offset(origin), operand, (int) bytes, true)) {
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

  private static @Nullable Object memory(@Nullable Object buffer) {
    return buffer instanceof Data data ? data.memory() : buffer;
  }

  private static @Nullable Datatype type(@Nullable Object buffer, @Nullable Object memory) {
    return PlainRuns.typeOf(memory, buffer instanceof Data data ? data.type() : null);
  }

  private static long bytes(@Nullable Object buffer, Object memory, Datatype type) {
    return buffer instanceof Data data ? data.bytes() : PlainRuns.bytes(memory, false, 0, type);
  }

  private static long offset(@Nullable Object buffer) {
    return buffer instanceof Data data ? data.region().origin() : 0;
  }
}
