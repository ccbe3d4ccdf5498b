package mpi;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Objects;
import org.gamelan.dialect.ObjectArrayCollectives;
import org.gamelan.error.ErrorClass;
import org.gamelan.pack.Packing;
import org.jspecify.annotations.Nullable;

/** An operation for reductions. */
public class Op {
  /** A user's function is shown this API's datatype, which the library does not know. */
  private record Bound(Datatype type, org.gamelan.reduction.Op op) {}

  /** MPJ's number for a predefined operation. */
  public int opCode;

  private final org.gamelan.reduction.@Nullable Op predefined;
  private final @Nullable User_function function;
  private @Nullable Bound last;

  Op(org.gamelan.reduction.Op predefined, int opCode) {
    this.predefined = predefined;
    this.function = null;
    this.opCode = opCode;
  }

  /**
   * The function is always applied in rank order: MPJ ignores the flag, so programs do not take
   * care over it ({@code MPI_Op_create}).
   */
  public Op(User_function function, boolean commute) throws MPIException {
    this(function, commute, 0);
  }

  /** The same, with a value for {@link #opCode}. */
  public Op(User_function function, boolean commute, int opCode) throws MPIException {
    this.predefined = null;
    this.function = Objects.requireNonNull(function, "function");
    this.opCode = opCode;
  }

  /** The operation stays usable ({@code MPI_Op_free}). */
  public void free() throws MPIException {}

  /** mpiJava's name for {@link #free}. Being empty, it costs the garbage collector nothing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** The library's operation, for primitives of that type. */
  static org.gamelan.reduction.Op library(@Nullable Op op, Datatype type) {
    Op known = given(op);
    return known.predefined != null ? known.predefined : known.boundTo(type);
  }

  static ObjectArrayCollectives.Function onObjects(@Nullable Op op, int count, Datatype type) {
    User_function user = given(op).function;
    if (user == null) {
      throw DialectErrors.predefinedOnObjects(library(op, type));
    }
    return (in, inOffset, inout, inoutOffset) ->
        user.Call(in, inOffset, inout, inoutOffset, count, type);
  }

  private static Op given(@Nullable Op op) {
    if (op == null) {
      throw DialectErrors.missing(ErrorClass.OP, "operation");
    }
    return op;
  }

  private org.gamelan.reduction.Op boundTo(Datatype type) {
    Bound bound = last;
    if (bound == null || bound.type() != type) {
      org.gamelan.reduction.Op.UserFunction onSegments =
          (in, inout, count, _) -> callOnArrays(in, inout, count, type);
      bound = new Bound(type, org.gamelan.reduction.Op.of(onSegments, false));
      last = bound;
    }
    return bound.op();
  }

  private void callOnArrays(MemorySegment in, MemorySegment inout, long count, Datatype type) {
    Shape shape = Datatype.shape(type);
    long lowest =
        shape.library().trueLowerBound() + Math.min(0, (count - 1) * shape.library().extent());
    int offset = (int) shape.element().in(Math.max(0, -lowest));
    Object result = toArray(inout, shape.element());
    Objects.requireNonNull(function)
        .Call(toArray(in, shape.element()), offset, result, offset, (int) count, type);
    Packing.pack(result, inout, 0);
  }

  private static Object toArray(MemorySegment items, Element element) {
    Object array =
        Array.newInstance(
            element.arrayClass.getComponentType(), (int) element.in(items.byteSize()));
    Packing.unpack(items, 0, array);
    return array;
  }
}
