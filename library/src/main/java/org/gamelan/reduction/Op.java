package org.gamelan.reduction;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.reduction.kernel.BasicReducer;
import org.gamelan.reduction.kernel.ElementFunction;
import org.gamelan.reduction.kernel.Operation;
import org.gamelan.reduction.kernel.Predefined;
import org.gamelan.reduction.kernel.RecordFunction;
import org.gamelan.reduction.kernel.Reducer;
import org.gamelan.reduction.kernel.ReductionErrors;
import org.gamelan.reduction.kernel.SegmentFunction;
import org.jspecify.annotations.Nullable;

/**
 * An associative operation for reductions (MPI 5.0, section 6.9). The predefined ones work element
 * by element, also on derived types and records whose elements all have one type. An operation that
 * is not commutative is applied in rank order, with the lower ranks' data as its first operand.
 *
 * <p>An operation is immutable and needs no freeing ({@code MPI_Op_free}). A user's function may
 * run on any thread, and what it throws becomes the cause of an {@code MpiException}.
 */
public final class Op {
  /** Sum of integers, floating-point or complex numbers. Integers wrap around. */
  public static final Op SUM = new Op(Predefined.SUM);

  /** Product of integers, floating-point or complex numbers. Integers wrap around. */
  public static final Op PROD = new Op(Predefined.PROD);

  /** Minimum, as {@link Math#min}: NaN wins, and -0.0 is less than 0.0. */
  public static final Op MIN = new Op(Predefined.MIN);

  /** Maximum, as {@link Math#max}. */
  public static final Op MAX = new Op(Predefined.MAX);

  /** Logical and of booleans, or of integers: any but 0 is true, and the result is 1 or 0. */
  public static final Op LAND = new Op(Predefined.LAND);

  /** Logical or; see {@link #LAND}. */
  public static final Op LOR = new Op(Predefined.LOR);

  /** Logical exclusive or; see {@link #LAND}. */
  public static final Op LXOR = new Op(Predefined.LXOR);

  /** Bitwise and of integers. */
  public static final Op BAND = new Op(Predefined.BAND);

  /** Bitwise or of integers. */
  public static final Op BOR = new Op(Predefined.BOR);

  /** Bitwise exclusive or of integers. */
  public static final Op BXOR = new Op(Predefined.BXOR);

  /**
   * The least value with its index, on a pair type or a record of two numbers, the value first.
   * Equal values go to the lower index, and NaN wins.
   */
  public static final Op MINLOC = new Op(Predefined.MINLOC);

  /** The greatest value with its index; see {@link #MINLOC}. */
  public static final Op MAXLOC = new Op(Predefined.MAXLOC);

  /** For accumulating into a window: the origin's data replaces the target's. */
  public static final Op REPLACE = new Op(Predefined.REPLACE);

  /** For fetching from a window: the target's data stays. */
  public static final Op NO_OP = new Op(Predefined.NO_OP);

  private static final String USER = "a user operation";

  private static final List<Op> BY_CODE =
      List.of(
          SUM, PROD, MIN, MAX, LAND, LOR, LXOR, BAND, BOR, BXOR, MINLOC, MAXLOC, REPLACE, NO_OP);

  /** The general form of a user's function ({@code MPI_User_function}). */
  @FunctionalInterface
  public interface UserFunction {
    /**
     * Computes {@code inout = in op inout} for so many items. Both segments are in native byte
     * order, with item {@code i} at {@code i * type.extent()} and each element at its displacement
     * from there. If that would put an element before offset 0, everything is shifted so that the
     * lowest is at 0. {@code in} is read-only, and neither outlives the call.
     */
    void apply(MemorySegment in, MemorySegment inout, long count, Datatype type);
  }

  private final Operation operation;
  private final boolean commutative;

  private Op(Predefined predefined) {
    this(predefined, predefined.commutative());
  }

  private Op(Operation operation, boolean commutative) {
    this.operation = operation;
    this.commutative = commutative;
  }

  /** An operation on each double of the data ({@code MPI_Op_create}). */
  public static Op ofDoubles(DoubleBinaryOperator function, boolean commutative) {
    Objects.requireNonNull(function, "function");
    return elementwise(
        Basic.DOUBLE,
        (a, b) ->
            doubleToRawLongBits(function.applyAsDouble(longBitsToDouble(a), longBitsToDouble(b))),
        commutative);
  }

  /** An operation on each long of the data ({@code MPI_Op_create}). */
  public static Op ofLongs(LongBinaryOperator function, boolean commutative) {
    return elementwise(Basic.LONG, Objects.requireNonNull(function, "function"), commutative);
  }

  /** An operation on each int of the data ({@code MPI_Op_create}). */
  public static Op ofInts(IntBinaryOperator function, boolean commutative) {
    Objects.requireNonNull(function, "function");
    return elementwise(Basic.INT, (a, b) -> function.applyAsInt((int) a, (int) b), commutative);
  }

  /** An operation on each record of the data ({@code MPI_Op_create}). */
  public static <R extends Record> Op of(
      Class<R> recordClass, BinaryOperator<R> function, boolean commutative) {
    Objects.requireNonNull(function, "function");
    return new Op(new RecordFunction<>(recordClass, function, commutative), commutative);
  }

  /** An operation on any datatype ({@code MPI_Op_create}). */
  public static Op of(UserFunction function, boolean commutative) {
    Objects.requireNonNull(function, "function");
    return new Op(
        type ->
            new SegmentFunction(
                type, (in, inout, count) -> function.apply(in, inout, count, type), commutative),
        commutative);
  }

  private static Op elementwise(Basic element, LongBinaryOperator function, boolean commutative) {
    return new Op(new ElementFunction(element, function, commutative), commutative);
  }

  /**
   * The predefined operation whose reducers have this code.
   *
   * @hidden
   */
  public static Op ofCode(int code) {
    return BY_CODE.get(code - 1);
  }

  /**
   * The operation behind any reducer's code, in words.
   *
   * @hidden
   */
  public static String describe(int code) {
    return code == Reducer.USER_CODE ? USER : ofCode(code).toString();
  }

  /** Whether the order of the operands does not matter ({@code MPI_Op_commutative}). */
  public boolean isCommutative() {
    return commutative;
  }

  /** Whether this is one of the constants of this class. Windows take no others. */
  public boolean isPredefined() {
    return operation instanceof Predefined;
  }

  /**
   * Computes {@code inout = in op inout}, without communicating ({@code MPI_Reduce_local}). Each is
   * any memory or a {@code Data}, and both hold the same elements. Memory of plain bytes is taken
   * to hold the other's type.
   */
  public void reduceLocal(Object in, Object inout) {
    var left = new Cursor();
    var right = new Cursor();
    left.open(in, false);
    right.open(inout, true);
    Reducer reducer = reducer(right.type() == Datatype.BYTE ? left.type() : right.type());
    if (left.size() != right.size() || !right.accepts(left.signature(), left.size())) {
      throw ReductionErrors.operandsDiffer(left, right);
    }
    reducer.combine(left, right, right, right.size());
  }

  /**
   * The {@link #reducer} of a predefined operation on a basic type, once there is one; else null.
   *
   * @param guess is returned at once if it is the one
   * @hidden
   */
  @SuppressWarnings("exports")
  public @Nullable BasicReducer knownReducer(Datatype type, @Nullable BasicReducer guess) {
    if (guess != null && guess.operation() == operation && guess.type() == type) {
      return guess;
    }
    return operation instanceof Predefined predefined ? predefined.known(type) : null;
  }

  /**
   * This operation on a type, which it must be defined on. Cheap to call again.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public Reducer reducer(Datatype type) {
    return operation.reducer(type);
  }

  /**
   * Like {@link #reducer}, but refuses the operations that are only for windows.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public Reducer collectiveReducer(Datatype type) {
    if (this == REPLACE || this == NO_OP) {
      throw ReductionErrors.oneSidedOnly(toString());
    }
    return reducer(type);
  }

  @Override
  public String toString() {
    return operation instanceof Predefined predefined ? predefined.name() : USER;
  }
}
