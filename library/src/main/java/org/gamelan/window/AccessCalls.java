package org.gamelan.window;

import org.gamelan.datatype.Datatype;
import org.gamelan.reduction.Op;
import org.gamelan.window.access.AccessKind;
import org.jspecify.annotations.Nullable;

/**
 * The accesses to a window (MPI 5.0, section 12.3). A buffer is any memory or a {@code Data}. A
 * displacement counts in the target's units. The short forms take the target's items to be of the
 * buffer's count and type.
 *
 * <p>The origin's buffer may be reused on return. A buffer that is being filled, and the target's
 * memory, are up to date after a flush or the end of the epoch.
 *
 * @param <R> nothing, or the request of {@link Window#nonblocking}
 */
public interface AccessCalls<R> {
  /**
   * Does any access.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  R access(
      AccessKind kind,
      @Nullable Object origin,
      @Nullable Object result,
      int target,
      long displacement,
      long count,
      @Nullable Datatype type,
      Op op);

  /** Writes a buffer into the target's window ({@code MPI_Put}, {@code MPI_Rput}). */
  default R put(@Nullable Object origin, int target, long displacement) {
    return access(AccessKind.PUT, origin, null, target, displacement, 0, null, Op.REPLACE);
  }

  /** Writes a buffer into so many items of a type at the target. */
  default R put(@Nullable Object origin, int target, long displacement, long count, Datatype type) {
    return access(AccessKind.PUT, origin, null, target, displacement, count, type, Op.REPLACE);
  }

  /** Fills a buffer from the target's window ({@code MPI_Get}, {@code MPI_Rget}). */
  default R get(@Nullable Object result, int target, long displacement) {
    return access(AccessKind.GET, null, result, target, displacement, 0, null, Op.NO_OP);
  }

  /** Fills a buffer from so many items of a type at the target. */
  default R get(@Nullable Object result, int target, long displacement, long count, Datatype type) {
    return access(AccessKind.GET, null, result, target, displacement, count, type, Op.NO_OP);
  }

  /**
   * Combines a buffer into the target's window, each element atomically ({@code MPI_Accumulate},
   * {@code MPI_Raccumulate}). A buffer of plain bytes is taken to hold the target's type.
   */
  default R accumulate(@Nullable Object origin, int target, long displacement, Op op) {
    return access(AccessKind.ACCUMULATE, origin, null, target, displacement, 0, null, op);
  }

  /** Combines a buffer into so many items of a type at the target. */
  default R accumulate(
      @Nullable Object origin, int target, long displacement, long count, Datatype type, Op op) {
    return access(AccessKind.ACCUMULATE, origin, null, target, displacement, count, type, op);
  }

  /**
   * Accumulates, and fills {@code result} with what each element held just before ({@code
   * MPI_Get_accumulate}, {@code MPI_Rget_accumulate}). With {@code NO_OP} the origin is ignored.
   */
  default R getAccumulate(
      @Nullable Object origin, @Nullable Object result, int target, long displacement, Op op) {
    return access(AccessKind.GET_ACCUMULATE, origin, result, target, displacement, 0, null, op);
  }

  /** Accumulates into, and fetches, so many items of a type at the target. */
  default R getAccumulate(
      @Nullable Object origin,
      @Nullable Object result,
      int target,
      long displacement,
      long count,
      Datatype type,
      Op op) {
    return access(AccessKind.GET_ACCUMULATE, origin, result, target, displacement, count, type, op);
  }
}
