package org.gamelan.window.core;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.messaging.Ranks;
import org.gamelan.reduction.Op;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.AccessErrors;
import org.gamelan.window.access.AccessKind;
import org.gamelan.window.access.Cells;
import org.gamelan.window.access.Control;
import org.jspecify.annotations.Nullable;

/** The accesses to a single element. Those that return its value are complete on return. */
public final class Atomics {
  private static final int WHOLE_NUMBERS =
      ~(Basic.FLOAT.bit()
          | Basic.DOUBLE.bit()
          | Basic.FLOAT_COMPLEX.bit()
          | Basic.DOUBLE_COMPLEX.bit());

  private static final int INT = Basic.INT.bit();
  private static final int LONG = Basic.LONG.bit();

  private Atomics() {}

  public static void fetchAndOp(
      Core core,
      @Nullable Object origin,
      Object result,
      Datatype type,
      int rank,
      long displacement,
      Op op) {
    Datatype.committedLayout(type);
    if (!type.isPredefined()) {
      throw AccessErrors.notOneElement(type, "a predefined type");
    }
    Data value = op == Op.NO_OP || rank == Ranks.PROC_NULL ? null : Data.of(origin, 1, type);
    core.access(
        AccessKind.GET_ACCUMULATE,
        value,
        Data.of(result, 1, type),
        rank,
        displacement,
        1,
        type,
        op,
        false);
  }

  public static void compareAndSwap(
      Core core,
      Object origin,
      Object expected,
      Object result,
      Datatype type,
      int rank,
      long displacement) {
    int basics = Datatype.committedLayout(type).shape().basics();
    if (!type.isPredefined()
        || (basics & ~WHOLE_NUMBERS) != 0
        || type.size() != Basic.first(basics).size()) {
      throw AccessErrors.notOneElement(type, "one predefined integer, byte or boolean");
    }
    core.currentAccess().expect(expected, type);
    core.access(
        AccessKind.COMPARE_AND_SWAP,
        Data.of(origin, 1, type),
        Data.of(result, 1, type),
        rank,
        displacement,
        1,
        type,
        Op.REPLACE,
        false);
  }

  /** On a long, or on an int if the target holds those. */
  public static long fetchAndOp(Core core, long value, int rank, long displacement, Op op) {
    Target target = core.epochs.admit(rank);
    if (target == null) {
      return 0;
    }
    Datatype type = wholeType(target, value);
    if (op != Op.SUM || !target.isPlainlyReached()) {
      return exchange(core, AccessKind.GET_ACCUMULATE, target, displacement, type, value, op);
    }
    long offset = target.locate(displacement, type.size(), type == Datatype.INT ? INT : LONG);
    if (offset < 0) {
      offset = target.bounds.offsetOf(displacement, 1, type);
    }
    if (target.served) {
      return target.channel.fetchAndAdd(value, type, offset);
    }
    long address = target.address + offset;
    Control control = target.control();
    control.enter();
    long before = Cells.load(address, type);
    Cells.store(address, type, before + value);
    control.leave();
    return before;
  }

  public static double fetchAndOp(Core core, double value, int rank, long displacement, Op op) {
    Target target = core.epochs.admit(rank);
    long bits = Double.doubleToRawLongBits(value);
    return target == null
        ? 0
        : Double.longBitsToDouble(
            exchange(
                core, AccessKind.GET_ACCUMULATE, target, displacement, Datatype.DOUBLE, bits, op));
  }

  /** On a long, or on an int if the target holds those. */
  public static long compareAndSwap(
      Core core, long expected, long value, int rank, long displacement) {
    Target target = core.epochs.admit(rank);
    if (target == null) {
      return 0;
    }
    Datatype type = wholeType(target, expected);
    Access access = core.currentAccess();
    access.expect(access.cells.operand(type, expected), type);
    return exchange(
        core,
        AccessKind.COMPARE_AND_SWAP,
        target,
        displacement,
        wholeType(target, value),
        value,
        Op.REPLACE);
  }

  private static Datatype wholeType(Target target, long value) {
    if (target.bounds.element() != Basic.INT) {
      return Datatype.LONG;
    } else if ((int) value != value) {
      throw AccessErrors.notAnInt(target.bounds, value);
    }
    return Datatype.INT;
  }

  /** Sends an element's bits, and waits for those that the target held. */
  private static long exchange(
      Core core,
      AccessKind kind,
      Target target,
      long displacement,
      Datatype type,
      long bits,
      Op op) {
    Cells cells = core.currentAccess().cells;
    MemorySegment result = cells.result(type);
    core.access(
        kind,
        cells.operand(type, bits),
        result,
        target.bounds.rank(),
        displacement,
        1,
        type,
        op,
        false);
    target.flush(false);
    long before = Cells.load(result.address(), type);
    Reference.reachabilityFence(cells);
    return before;
  }
}
