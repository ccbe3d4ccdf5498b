package org.gamelan.window.core;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import org.gamelan.cursor.PlainRuns;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.os.Raw;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.BasicReducer;
import org.gamelan.reduction.kernel.Reducer;
import org.gamelan.window.access.Cells;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Updates;
import org.jspecify.annotations.Nullable;

/**
 * Short, plain accesses, which take a few nanoseconds. Each returns false, having done nothing, for
 * any other access and for any mistake: the general way deals with those.
 *
 * <p>Their time goes by the longest chain of dependent loads, so the caller keeps the targets.
 */
public final class Shortcuts {

  private static final int BYTE = Basic.BYTE.bit();

  private Shortcuts() {}

  /** A put or a get of items like the buffer's. */
  public static boolean copy(
      Core core,
      Target[] targets,
      @Nullable Object buffer,
      int rank,
      long displacement,
      boolean puts) {
    Target target = admit(core, targets, rank);
    Object memory = memory(buffer);
    Datatype type = PlainRuns.typeOf(memory, buffer instanceof Data data ? data.type() : null);
    if (target == null || memory == null || type == null) {
      return false;
    }
    long bytes =
        buffer instanceof Data data ? data.bytes() : PlainRuns.bytes(memory, false, 0, type);
    long offset = target.locate(displacement, bytes, basics(type));
    if (offset < 0 || bytes == 0 || bytes > PlainRuns.MOST_BYTES) {
      return false;
    } else if (target.address == 0) {
      return puts
          && target.served
          && target.channel.startPlain(memory, offset(buffer), (int) bytes, type, offset, null);
    }
    long there = target.address + offset;
    long word = bytes == Long.BYTES ? PlainRuns.stableAddress(memory, offset(buffer)) : 0;
    if (word == 0 || (!puts && ((MemorySegment) memory).isReadOnly())) {
      return core.runs.copy(memory, offset(buffer), there, (int) bytes, puts);
    }
    Raw.setLong(puts ? there : word, Raw.getLong(puts ? word : there));
    Reference.reachabilityFence(memory);
    return true;
  }

  /** An accumulate into items like the origin's. */
  public static boolean accumulate(
      Core core,
      Target[] targets,
      @Nullable Object origin,
      int rank,
      long displacement,
      @Nullable Op op) {
    Target target = admit(core, targets, rank);
    Object memory = memory(origin);
    Datatype type = origin instanceof Data data ? data.type() : PlainRuns.typeOf(memory, null);
    if (target == null || memory == null || type == null) {
      return false;
    }
    BasicReducer known = reducer(core, op, type);
    if (known == null) {
      return false;
    }
    Reducer reducer = known.reducer();
    long bytes =
        origin instanceof Data data
            ? data.count() * known.size()
            : PlainRuns.bytes(memory, false, 0, type);
    long offset = target.locate(displacement, bytes, known.basics());
    if (offset < 0 || bytes == 0 || bytes > (long) Updates.ELEMENTS_PER_TURN * known.size()) {
      return false;
    }
    long operand = target.address == 0 ? 0 : PlainRuns.stableAddress(memory, offset(origin));
    if (operand == 0) {
      return bytes <= PlainRuns.MOST_BYTES
          && PlainRuns.typeOf(memory, type) != null
          && accumulateCopy(
              core, memory, offset(origin), (int) bytes, type, target, offset, reducer);
    }
    combine(reducer, operand, target, offset, bytes);
    Reference.reachabilityFence(memory);
    return true;
  }

  @SuppressWarnings("ReferenceEquality") // It only saves a store.
  private static @Nullable BasicReducer reducer(Core core, @Nullable Op op, Datatype type) {
    // What plain bytes stand for depends on the target.
    if (op == null || op == Op.NO_OP || type == Datatype.BYTE) {
      return null;
    }
    BasicReducer last = core.lastReducer;
    BasicReducer known = op.knownReducer(type, last);
    if (known != last) {
      core.lastReducer = known;
    }
    return known;
  }

  private static boolean accumulateCopy(
      Core core,
      Object memory,
      long from,
      int bytes,
      Datatype type,
      Target target,
      long offset,
      Reducer reducer) {
    if (target.address == 0) {
      return target.served && target.channel.startPlain(memory, from, bytes, type, offset, reducer);
    }
    Cells cells = core.currentAccess().cells;
    if (!core.runs.copy(memory, from, cells.operand, bytes, true)) {
      return false;
    }
    combine(reducer, cells.operand, target, offset, bytes);
    Reference.reachabilityFence(cells);
    return true;
  }

  private static void combine(
      Reducer reducer, long operand, Target target, long offset, long bytes) {
    long there = target.address + offset;
    Control control = target.control();
    control.enter();
    try {
      reducer.combine(operand, there, there, bytes);
    } finally {
      control.leave();
    }
  }

  /** A flush of mapped memory that no tool listens to. */
  public static boolean flush(Core core, Target[] targets, int rank) {
    Target target = admit(core, targets, rank);
    if (target == null || target.address == 0 || core.trace.isOn()) {
      return false;
    }
    VarHandle.fullFence();
    return true;
  }

  private static @Nullable Target admit(Core core, Target[] targets, int rank) {
    Target target = rank >= 0 && rank < targets.length ? targets[rank] : null;
    return target != null && core.epochs.admitsQuietly(target) && core.engine.stoppedBy() == null
        ? target
        : null;
  }

  private static int basics(Datatype type) {
    return type == Datatype.BYTE ? BYTE : type.layout().shape().basics();
  }

  private static @Nullable Object memory(@Nullable Object buffer) {
    return buffer instanceof Data data ? data.memory() : buffer;
  }

  private static long offset(@Nullable Object buffer) {
    return buffer instanceof Data data ? data.region().origin() : 0;
  }
}
