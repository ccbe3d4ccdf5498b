package org.gamelan.window.core;

import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.messaging.Ranks;
import org.gamelan.os.Raw;
import org.gamelan.reduction.Op;
import org.gamelan.window.access.Access;
import org.gamelan.window.access.AccessErrors;
import org.gamelan.window.access.AccessKind;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Updates;
import org.jspecify.annotations.Nullable;

/** The accesses to a single element. Those that return its value are complete on return. */
public final class Atomics {
  private static final int WHOLE_NUMBERS =
      ~(Basic.FLOAT.bit()
          | Basic.DOUBLE.bit()
          | Basic.FLOAT_COMPLEX.bit()
          | Basic.DOUBLE_COMPLEX.bit());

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
    Access access = core.currentAccess();
    access.origin.open(expected, 1, type, false);
    access.expect(Updates.bits(access.origin, type.size()));
    access.release();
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
    } else if (holdsInts(target, value)) {
      int[] cell = {(int) value};
      return fetch(core, target, cell, new int[1], displacement, op)[0];
    } else if (op == Op.SUM && target.address != 0) {
      return fetchAndAdd(target, value, displacement);
    }
    Access access = core.currentAccess();
    access.longValue[0] = value;
    return fetch(core, target, access.longValue, access.longResult, displacement, op)[0];
  }

  private static long fetchAndAdd(Target target, long value, long displacement) {
    long address = target.address + target.bounds.offsetOf(displacement, 1, Datatype.LONG);
    Control control = target.control();
    control.enter();
    long before = Raw.getLong(address);
    Raw.setLong(address, before + value);
    control.leave();
    return before;
  }

  public static double fetchAndOp(Core core, double value, int rank, long displacement, Op op) {
    Target target = core.epochs.admit(rank);
    return target == null
        ? 0
        : fetch(core, target, new double[] {value}, new double[1], displacement, op)[0];
  }

  /** On a long, or on an int if the target holds those. */
  public static long compareAndSwap(
      Core core, long expected, long value, int rank, long displacement) {
    Target target = core.epochs.admit(rank);
    if (target == null) {
      return 0;
    } else if (holdsInts(target, expected) && holdsInts(target, value)) {
      var result = new int[1];
      compareAndSwap(core, (int) value, (int) expected, result, Datatype.INT, rank, displacement);
      target.flushLocal();
      return result[0];
    }
    var result = new long[1];
    compareAndSwap(core, value, expected, result, Datatype.LONG, rank, displacement);
    target.flushLocal();
    return result[0];
  }

  private static boolean holdsInts(Target target, long value) {
    boolean ints = target.bounds.element() == Basic.INT;
    if (ints && (int) value != value) {
      throw AccessErrors.wrongValue(target.bounds, Long.toString(value));
    }
    return ints;
  }

  private static <T> T fetch(
      Core core, Target target, T origin, T result, long displacement, Op op) {
    core.access(
        AccessKind.GET_ACCUMULATE,
        origin,
        result,
        target.bounds.rank(),
        displacement,
        0,
        null,
        op,
        false);
    target.flushLocal();
    return result;
  }
}
