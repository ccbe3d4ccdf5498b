package mpi;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.gamelan.error.ErrorClass;
import org.jspecify.annotations.Nullable;

/**
 * The layout of one item of a message. Sizes and bounds are given in the elements that the type is
 * built from, so {@code MPI.DOUBLE} has extent 1; structs and pairs are built from bytes.
 */
public final class Datatype implements Freeable, Cloneable {
  private static final Keyvals KEYS = new Keyvals("Datatype");

  private final org.gamelan.datatype.@Nullable Datatype type;

  /** The unit of sizes. */
  final Element element;

  /** Whether some element lies before the start of the buffer. */
  final boolean reachesBack;

  private boolean wasCast;

  /**
   * Whether it is the type that the library gives to memory of its element. Its bytes are signed.
   */
  final boolean isNatural;

  /** The null datatype. */
  Datatype() {
    this(null, Element.BYTE);
  }

  Datatype(org.gamelan.datatype.@Nullable Datatype type, Element element) {
    this.type = type;
    this.element = element;
    this.isNatural =
        type != null
            && type.isPredefined()
            && element != Element.BYTE
            && type.size() == element.bytes;
    this.reachesBack = type != null && (type.trueLowerBound() < 0 || type.extent() < 0);
  }

  static Datatype given(@Nullable Datatype type) {
    if (type == null) {
      throw DialectErrors.missing(ErrorClass.TYPE, "datatype");
    }
    return type;
  }

  static org.gamelan.datatype.Datatype library(@Nullable Datatype type) {
    org.gamelan.datatype.Datatype known = given(type).type;
    if (known == null) {
      throw DialectErrors.missing(ErrorClass.TYPE, "datatype");
    }
    return known;
  }

  /** {@code MPI_Type_contiguous}. */
  public static Datatype createContiguous(int count, Datatype oldType) throws MPIException {
    return derive(oldType, old -> old.contiguous(count));
  }

  /** The stride counts extents ({@code MPI_Type_vector}). */
  public static Datatype createVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> old.vector(count, blockLength, stride));
  }

  /** The stride counts bytes ({@code MPI_Type_create_hvector}). */
  public static Datatype createHVector(int count, int blockLength, int stride, Datatype oldType)
      throws MPIException {
    return derive(oldType, old -> old.hvector(count, blockLength, stride));
  }

  /** The displacements count extents ({@code MPI_Type_indexed}). */
  public static Datatype createIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType,
        old -> old.indexed(Numbers.longs(blockLengths), perBlock(displacements, blockLengths)));
  }

  /** The displacements count bytes ({@code MPI_Type_create_hindexed}). */
  public static Datatype createHIndexed(int[] blockLengths, int[] displacements, Datatype oldType)
      throws MPIException {
    return derive(
        oldType,
        old -> old.hindexed(Numbers.longs(blockLengths), perBlock(displacements, blockLengths)));
  }

  /** The displacements count bytes ({@code MPI_Type_create_struct}). */
  public static Datatype createStruct(int[] blockLengths, int[] displacements, Datatype[] types)
      throws MPIException {
    return derive(
        MPI.BYTE,
        _ ->
            org.gamelan.datatype.Datatype.struct(
                Numbers.longs(blockLengths),
                perBlock(displacements, blockLengths),
                libraryTypes(types, Math.min(types.length, blockLengths.length))));
  }

  /** The bounds count bytes ({@code MPI_Type_create_resized}). */
  public static Datatype createResized(Datatype oldType, int lb, int extent) throws MPIException {
    return derive(oldType, old -> old.resized(lb, extent));
  }

  private static Datatype derive(
      Datatype old, UnaryOperator<org.gamelan.datatype.Datatype> constructor) throws MPIException {
    return Errors.get(() -> new Datatype(constructor.apply(library(old)), old.element));
  }

  /** The block lengths give the number of blocks; the other arrays may be longer. */
  private static long[] perBlock(int[] values, int[] blockLengths) {
    return Numbers.longs(Arrays.copyOf(values, Math.min(values.length, blockLengths.length)));
  }

  private static org.gamelan.datatype.Datatype[] libraryTypes(Datatype[] types, int count) {
    var converted = new org.gamelan.datatype.Datatype[count];
    for (int i = 0; i < count; i++) {
      converted[i] = library(types[i]);
    }
    return converted;
  }

  /** {@code MPI_Type_dup}. */
  public Datatype dup() throws MPIException {
    return derive(this, old -> old.duplicate());
  }

  /** The same as {@link #dup}. */
  @Override
  public Datatype clone() {
    return Errors.unchecked(this::dup);
  }

  /** {@code MPI_Type_get_extent}. */
  public int getLb() throws MPIException {
    return Errors.get(() -> Numbers.exact(live().lowerBound() / element.bytes));
  }

  /** {@code MPI_Type_get_extent}. */
  public int getExtent() throws MPIException {
    return Errors.get(() -> Numbers.exact(live().extent() / element.bytes));
  }

  /** {@code MPI_Type_get_true_extent}. */
  public int getTrueLb() throws MPIException {
    return Errors.get(() -> Numbers.exact(live().trueLowerBound() / element.bytes));
  }

  /** {@code MPI_Type_get_true_extent}. */
  public int getTrueExtent() throws MPIException {
    return Errors.get(() -> Numbers.exact(live().trueExtent() / element.bytes));
  }

  /** {@code MPI_Type_size}. */
  public int getSize() throws MPIException {
    return Errors.get(() -> Numbers.orUndefined(live().size() / element.bytes));
  }

  /** {@code MPI_Type_commit}. */
  public void commit() throws MPIException {
    Errors.run(() -> live().commit());
  }

  /** {@code MPI_Type_free}. */
  @Override
  public void free() throws MPIException {
    Errors.run(() -> live().free());
  }

  /** Whether this is {@code MPI.DATATYPE_NULL}, or has been freed. */
  public boolean isNull() {
    return type == null || type.isFreed();
  }

  /** {@code MPI_Type_set_name}. */
  public void setName(String name) throws MPIException {
    Errors.run(() -> live().setName(name));
  }

  /** {@code MPI_Type_get_name}. */
  public String getName() throws MPIException {
    String name = Errors.get(() -> live().name());
    return this == MPI.BYTE && name.equals("MPI_UNSIGNED_BYTE") ? "MPI_BYTE" : name;
  }

  /** {@code MPI_Type_create_keyval}. */
  public static int createKeyval() throws MPIException {
    return KEYS.create();
  }

  /** {@code MPI_Type_free_keyval}. */
  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> KEYS.free(keyval));
  }

  /** Stores a serialized copy, which duplicates inherit ({@code MPI_Type_set_attr}). */
  public void setAttr(int keyval, @Nullable Object value) throws MPIException {
    Errors.run(() -> KEYS.set(live().attributes(), keyval, value));
  }

  /** Null if there is none ({@code MPI_Type_get_attr}). */
  public @Nullable Object getAttr(int keyval) throws MPIException {
    return Errors.<@Nullable Object>get(() -> KEYS.get(live().attributes(), keyval));
  }

  /** {@code MPI_Type_delete_attr}. */
  public void deleteAttr(int keyval) throws MPIException {
    Errors.run(() -> KEYS.delete(live().attributes(), keyval));
  }

  private org.gamelan.datatype.Datatype live() {
    org.gamelan.datatype.Datatype known = library(this);
    if (known.isFreed()) {
      throw DialectErrors.freed(ErrorClass.TYPE, "datatype");
    }
    return known;
  }

  /** Says that this type has been laid over other elements. A loop pays for the words once. */
  void warnOfCast(Object buffer) {
    if (!wasCast && World.LIFETIME.isRunning()) {
      wasCast = true;
      World.warn(DialectErrors.cast(buffer, library(this)));
    }
  }
}
