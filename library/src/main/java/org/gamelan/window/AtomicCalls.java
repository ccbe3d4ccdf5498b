package org.gamelan.window;

import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.gamelan.window.core.Atomics;
import org.jspecify.annotations.Nullable;

/**
 * Atomic accesses to one element (MPI 5.0, section 12.3.4). The forms that return the earlier value
 * are complete on return, and need no flush. They give 0 for {@code PROC_NULL}.
 */
public interface AtomicCalls extends WindowCalls {
  /** Adds to a counter and returns what it held: a long, or an int in a window of ints. */
  default long fetchAndAdd(long delta, int target, long displacement) {
    return fetchAndOp(delta, target, displacement, Op.SUM);
  }

  /** Combines a value into a long, or an int in a window of ints ({@code MPI_Fetch_and_op}). */
  default long fetchAndOp(long value, int target, long displacement, Op op) {
    try {
      return Atomics.fetchAndOp(core(), value, target, displacement, op);
    } catch (MpiException e) {
      throw report("fetchAndOp", e);
    }
  }

  /** Combines a value into a double, and returns what it held ({@code MPI_Fetch_and_op}). */
  default double fetchAndOp(double value, int target, long displacement, Op op) {
    try {
      return Atomics.fetchAndOp(core(), value, target, displacement, op);
    } catch (MpiException e) {
      throw report("fetchAndOp", e);
    }
  }

  /** {@code MPI_Fetch_and_op} on any predefined type. The result is there after a flush. */
  default void fetchAndOp(
      @Nullable Object origin, Object result, Datatype type, int target, long displacement, Op op) {
    try {
      Atomics.fetchAndOp(core(), origin, result, type, target, displacement, op);
    } catch (MpiException e) {
      throw report("fetchAndOp", e);
    }
  }

  /**
   * Stores a value in a long, or an int in a window of ints, if that holds the expected one ({@code
   * MPI_Compare_and_swap}).
   *
   * @return what it held, which is {@code expected} if the value was stored
   */
  default long compareAndSwap(long expected, long value, int target, long displacement) {
    try {
      return Atomics.compareAndSwap(core(), expected, value, target, displacement);
    } catch (MpiException e) {
      throw report("compareAndSwap", e);
    }
  }

  /** {@code MPI_Compare_and_swap} on any integer or boolean. The result is there after a flush. */
  default void compareAndSwap(
      Object expected, Object value, Object result, Datatype type, int target, long displacement) {
    try {
      Atomics.compareAndSwap(core(), value, expected, result, type, target, displacement);
    } catch (MpiException e) {
      throw report("compareAndSwap", e);
    }
  }
}
