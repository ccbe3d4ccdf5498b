package mpi;

import org.gamelan.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/**
 * The layout of one item of a message. All its elements have one type, and all sizes, bounds,
 * strides and displacements count elements of the array. A type is ready for use when it is made.
 */
public abstract class Datatype implements Freeable {
  private static final class Known extends Datatype {
    Known(Shape shape) {
      super(shape);
    }
  }

  /** MPJ's number for the type of the elements: 1 to 8 for the primitives, 12 for objects. */
  public int baseType;

  private final @Nullable Shape shape;

  /** The null datatype. */
  public Datatype() {
    shape = null;
  }

  private Datatype(Shape shape) {
    this.shape = shape;
    baseType = shape.element().code;
  }

  static Datatype of(Shape shape) {
    return new Known(shape);
  }

  static Shape shape(@Nullable Datatype type) {
    Shape shape = type == null ? null : type.shape;
    if (shape == null) {
      throw Errors.raise(DialectErrors.missing(ErrorClass.TYPE, "datatype"));
    }
    return shape;
  }

  /** The same as {@link #baseType}. */
  public int getType() {
    return baseType;
  }

  /** The bytes of one item's data; 0 for objects. */
  public int getByteSize() {
    Shape own = shape(this);
    return own.holdsObjects() ? 0 : Numbers.exact(own.library().size());
  }

  /** {@code MPI_Type_get_extent}. */
  public int Extent() throws MPIException {
    return Numbers.exact(shape(this).extent());
  }

  /** {@code MPI_Type_size}. */
  public int Size() throws MPIException {
    return Numbers.exact(shape(this).size());
  }

  /** {@code MPI_Type_get_extent}. */
  public int Lb() throws MPIException {
    return Numbers.exact(shape(this).lowerBound());
  }

  /** The lower bound plus the extent. */
  public int Ub() throws MPIException {
    return Numbers.exact(shape(this).lowerBound() + shape(this).extent());
  }

  /** Has nothing left to do ({@code MPI_Type_commit}). */
  public void Commit() throws MPIException {}

  /** The type stays usable ({@code MPI_Type_free}). */
  @Override
  public void free() {}

  /** mpiJava's name for {@link #free}. Being empty, it costs the garbage collector nothing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** {@code MPI_Type_contiguous}. */
  public static Datatype Contiguous(int count, Datatype oldtype) throws MPIException {
    return Errors.get(() -> of(shape(oldtype).derive(old -> old.contiguous(count))));
  }

  /** The stride counts extents ({@code MPI_Type_vector}). */
  public static Datatype Vector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    return Errors.get(
        () -> of(shape(oldtype).derive(old -> old.vector(count, blocklength, stride))));
  }

  /** The stride counts array elements ({@code MPI_Type_create_hvector}). */
  public static Datatype Hvector(int count, int blocklength, int stride, Datatype oldtype)
      throws MPIException {
    long bytes = (long) stride * shape(oldtype).element().bytes;
    return Errors.get(
        () -> of(shape(oldtype).derive(old -> old.hvector(count, blocklength, bytes))));
  }

  /** The displacements count extents ({@code MPI_Type_indexed}). */
  public static Datatype Indexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    long[] lengths = Numbers.scaled(blocklengths, blocklengths.length, 1);
    long[] places = Numbers.scaled(displacements, lengths.length, 1);
    return Errors.get(() -> of(shape(oldtype).derive(old -> old.indexed(lengths, places))));
  }

  /** The displacements count array elements ({@code MPI_Type_create_hindexed}). */
  public static Datatype Hindexed(int[] blocklengths, int[] displacements, Datatype oldtype)
      throws MPIException {
    long[] lengths = Numbers.scaled(blocklengths, blocklengths.length, 1);
    long[] places = Numbers.scaled(displacements, lengths.length, shape(oldtype).element().bytes);
    return Errors.get(() -> of(shape(oldtype).derive(old -> old.hindexed(lengths, places))));
  }

  /**
   * The members must have one type of element; {@code MPI.LB} and {@code MPI.UB} set the bounds.
   * The displacements count array elements ({@code MPI_Type_create_struct}).
   */
  public static Datatype Struct(int[] blocklengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return Errors.get(() -> of(Shape.struct(blocklengths, displacements, types)));
  }
}
