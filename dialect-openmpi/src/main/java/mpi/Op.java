package mpi;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.gamelan.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/** An operation for reductions. */
public final class Op implements Freeable {
  /** A user's function is shown this API's datatype, which the library does not know. */
  private record Bound(Datatype type, org.gamelan.reduction.Op op) {}

  private final org.gamelan.reduction.@Nullable Op predefined;
  private final @Nullable UserFunction function;
  private final boolean commutative;
  private @Nullable Bound last;
  private boolean freed;

  Op(org.gamelan.reduction.Op predefined) {
    this.predefined = predefined;
    this.function = null;
    this.commutative = predefined.isCommutative();
  }

  /** One that does not commute is applied in rank order ({@code MPI_Op_create}). */
  public Op(UserFunction function, boolean commute) {
    this.predefined = null;
    this.function = Objects.requireNonNull(function, "function");
    this.commutative = commute;
  }

  /** The library's operation, for data of that type. */
  static org.gamelan.reduction.Op library(@Nullable Op op, @Nullable Datatype type) {
    if (op == null) {
      throw DialectErrors.missing(ErrorClass.OP, "operation");
    }
    return op.predefined != null ? op.predefined : op.boundTo(Datatype.given(type));
  }

  private org.gamelan.reduction.Op boundTo(Datatype type) {
    checkNotFreed();
    Bound bound = last;
    if (bound == null || bound.type() != type) {
      bound =
          new Bound(
              type,
              org.gamelan.reduction.Op.of(
                  (in, inOut, count, _) -> apply(in, inOut, count, type), commutative));
      last = bound;
    }
    return bound.op();
  }

  private void apply(MemorySegment in, MemorySegment inOut, long count, Datatype type) {
    UserFunction user = Objects.requireNonNull(function);
    try {
      if (type.element == Element.BOOLEAN) {
        user.callOnArrays(view(in), view(inOut), Math.toIntExact(count), type);
      } else {
        user.call(view(in), view(inOut), Math.toIntExact(count), type);
      }
    } catch (MPIException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private static ByteBuffer view(MemorySegment items) {
    return items.asByteBuffer().order(ByteOrder.nativeOrder());
  }

  /** {@code MPI_Op_commutative}. */
  public boolean isCommutative() {
    return commutative;
  }

  /** Reductions under way go on ({@code MPI_Op_free}). */
  @Override
  public void free() throws MPIException {
    Errors.run(
        () -> {
          if (predefined != null) {
            throw DialectErrors.predefined(ErrorClass.OP, "operation");
          }
          checkNotFreed();
          freed = true;
        });
  }

  /** Whether this has been freed. */
  public boolean isNull() {
    return freed;
  }

  private void checkNotFreed() {
    if (freed) {
      throw DialectErrors.freed(ErrorClass.OP, "operation");
    }
  }
}
