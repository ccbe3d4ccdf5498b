package org.gamelan.datatype;

import java.lang.foreign.MemoryLayout;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.gamelan.attribute.Attributes;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.datatype.layout.Layout;
import org.jspecify.annotations.Nullable;

/**
 * Which elements make up one item of a message, and where they lie in memory (MPI 5.0, chapter 5).
 * Derived types are built from their element type, and committed before use:
 *
 * <pre>{@code
 * try (var column = Datatype.DOUBLE.vector(rows, 1, columns).commit()) { ... }
 * }</pre>
 */
public final class Datatype implements AutoCloseable {
  private static final Datatype[] BASICS = new Datatype[Basic.values().length];

  /** A Java byte, or raw data: it matches any other type. Reduces as signed. */
  public static final Datatype BYTE = basic(Basic.BYTE);

  /** Like {@link #BYTE}, but reduces as unsigned. */
  public static final Datatype UNSIGNED_BYTE = basic(Basic.UNSIGNED_BYTE);

  /** The bytes that explicit packing makes. It matches any other type. */
  public static final Datatype PACKED = basic(Basic.PACKED);

  public static final Datatype BOOLEAN = basic(Basic.BOOLEAN);
  public static final Datatype CHAR = basic(Basic.CHAR);
  public static final Datatype SHORT = basic(Basic.SHORT);
  public static final Datatype UNSIGNED_SHORT = basic(Basic.UNSIGNED_SHORT);
  public static final Datatype INT = basic(Basic.INT);
  public static final Datatype UNSIGNED_INT = basic(Basic.UNSIGNED_INT);

  /** A Java long, which is {@code MPI_INT64_T}. */
  public static final Datatype LONG = basic(Basic.LONG);

  public static final Datatype UNSIGNED_LONG = basic(Basic.UNSIGNED_LONG);
  public static final Datatype FLOAT = basic(Basic.FLOAT);
  public static final Datatype DOUBLE = basic(Basic.DOUBLE);

  /** Two floats: the real part, then the imaginary. */
  public static final Datatype FLOAT_COMPLEX = basic(Basic.FLOAT_COMPLEX);

  /** Two doubles: the real part, then the imaginary. */
  public static final Datatype DOUBLE_COMPLEX = basic(Basic.DOUBLE_COMPLEX);

  // Pairs of a value and an index, for MINLOC and MAXLOC, laid out as C structs.
  public static final Datatype INT2 = pair("INT2", INT, INT);
  public static final Datatype SHORT_INT = pair("SHORT_INT", SHORT, INT);
  public static final Datatype LONG_INT = pair("LONG_INT", LONG, INT);
  public static final Datatype FLOAT_INT = pair("FLOAT_INT", FLOAT, INT);
  public static final Datatype DOUBLE_INT = pair("DOUBLE_INT", DOUBLE, INT);
  public static final Datatype SHORT2 = pair("SHORT2", SHORT, SHORT);
  public static final Datatype LONG2 = pair("LONG2", LONG, LONG);
  public static final Datatype FLOAT2 = pair("FLOAT2", FLOAT, FLOAT);
  public static final Datatype DOUBLE2 = pair("DOUBLE2", DOUBLE, DOUBLE);

  @SuppressWarnings("UnusedVariable") // Creating it registers it for of(Basic).
  private static final Datatype SERIALIZED = basic(Basic.SERIALIZED);

  private enum State {
    UNCOMMITTED,
    COMMITTED,
    PERMANENT,
    FREED
  }

  private final String label;
  private final Layout layout;
  private final Optional<Datatype> predefined;
  private final @Nullable Supplier<Construction> construction;
  private final Attributes attributes = new Attributes(this);
  private volatile State state = State.UNCOMMITTED;
  private volatile String name = "";
  private boolean overlapAllowed;

  Datatype(
      String label,
      Layout layout,
      @Nullable Datatype predefined,
      @Nullable Supplier<Construction> construction) {
    this.label = label;
    this.layout = layout;
    this.predefined = Optional.ofNullable(construction == null ? this : predefined);
    this.construction = construction;
  }

  private static Datatype basic(Basic basic) {
    BASICS[basic.code()] = named(basic.name(), Layout.of(basic));
    return of(basic);
  }

  private static Datatype pair(String label, Datatype value, Datatype index) {
    return named(label, Layout.pair(value.layout, index.layout));
  }

  private static Datatype named(String label, Layout layout) {
    var type = new Datatype(label, layout, null, null);
    type.state = State.PERMANENT;
    type.name = "MPI_".concat(label);
    return type;
  }

  /**
   * The committed type of a record whose components are primitives or other such records, laid out
   * like the same struct in C. It describes arrays of the record, and such structs in byte memory.
   */
  public static Datatype of(Class<? extends Record> recordClass) {
    return JavaTypes.ofRecord(recordClass);
  }

  /** The committed type of a memory layout. Padding is skipped; the extent is the layout's size. */
  public static Datatype of(MemoryLayout layout) {
    return JavaTypes.ofLayout(layout).commit();
  }

  /**
   * The predefined type of a basic type.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Datatype of(Basic basic) {
    return BASICS[basic.code()];
  }

  /**
   * A committed type for a layout that came from another process.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Datatype of(Layout layout, @Nullable Datatype predefined) {
    return new Datatype("another rank's type", layout, predefined, Construction.Named::new)
        .commit();
  }

  /** The predefined pair of a value and an index, if any ({@code MPI_Type_get_value_index}). */
  public static Optional<Datatype> valueIndex(Datatype value, Datatype index) {
    return PredefinedTypes.pair(value, index);
  }

  /** The predefined number of a class that has so many bytes ({@code MPI_Type_match_size}). */
  public static Datatype matchSize(TypeClass typeClass, int size) {
    return PredefinedTypes.number(typeClass, size);
  }

  /** Blocks of different types, at displacements in bytes ({@code MPI_Type_create_struct}). */
  public static Datatype struct(long[] blockLengths, long[] displacements, Datatype[] types) {
    return Constructors.struct(blockLengths, displacements, types);
  }

  /** Items of this type, one after another ({@code MPI_Type_contiguous}). */
  public Datatype contiguous(long count) {
    return Constructors.contiguous(this, count);
  }

  /** Equal blocks whose starts are {@code stride} extents apart ({@code MPI_Type_vector}). */
  public Datatype vector(long count, long blockLength, long stride) {
    return Constructors.vector(this, count, blockLength, stride, false);
  }

  /** Like {@link #vector}, with the stride in bytes ({@code MPI_Type_create_hvector}). */
  public Datatype hvector(long count, long blockLength, long stride) {
    return Constructors.vector(this, count, blockLength, stride, true);
  }

  /** Blocks of any lengths, at displacements in extents ({@code MPI_Type_indexed}). */
  public Datatype indexed(long[] blockLengths, long[] displacements) {
    return Constructors.indexed(this, blockLengths, displacements, false);
  }

  /** Like {@link #indexed}, with displacements in bytes ({@code MPI_Type_create_hindexed}). */
  public Datatype hindexed(long[] blockLengths, long[] displacements) {
    return Constructors.indexed(this, blockLengths, displacements, true);
  }

  /** Equal blocks at displacements in extents ({@code MPI_Type_create_indexed_block}). */
  public Datatype indexedBlock(long blockLength, long[] displacements) {
    return Constructors.indexedBlock(this, blockLength, displacements, false);
  }

  /** Equal blocks at displacements in bytes ({@code MPI_Type_create_hindexed_block}). */
  public Datatype hindexedBlock(long blockLength, long[] displacements) {
    return Constructors.indexedBlock(this, blockLength, displacements, true);
  }

  /** A box within a row-major array ({@code MPI_Type_create_subarray}). */
  public Datatype subarray(long[] sizes, long[] subsizes, long[] starts) {
    return subarray(sizes, subsizes, starts, ArrayOrder.ROW_MAJOR);
  }

  /** A box within an array, with the whole array's extent ({@code MPI_Type_create_subarray}). */
  public Datatype subarray(long[] sizes, long[] subsizes, long[] starts, ArrayOrder order) {
    return Constructors.subarray(this, sizes, subsizes, starts, order);
  }

  /**
   * One rank's share of an array that is dealt out over a row-major grid of processes ({@code
   * MPI_Type_create_darray}).
   */
  public Datatype darray(
      int processes,
      int rank,
      long[] sizes,
      Distribution[] distributions,
      int[] grid,
      ArrayOrder order) {
    return Constructors.darray(this, processes, rank, sizes, distributions, grid, order);
  }

  /** The same elements with new bounds, in bytes ({@code MPI_Type_create_resized}). */
  public Datatype resized(long lowerBound, long extent) {
    return Constructors.resized(this, lowerBound, extent);
  }

  /** An equal type without the name, committed if this one is ({@code MPI_Type_dup}). */
  public Datatype duplicate() {
    Datatype copy = Constructors.duplicate(this);
    attributes.copyTo(copy.attributes);
    return isCommitted() ? copy.commit() : copy;
  }

  /** Makes this type usable in communication, and returns it ({@code MPI_Type_commit}). */
  public Datatype commit() {
    checkLive();
    if (state == State.UNCOMMITTED) {
      state = State.COMMITTED;
    }
    return this;
  }

  /**
   * Lets this type receive although it names a byte twice, as MPJ does. Call it before sharing.
   *
   * @hidden
   */
  public void allowOverlap() {
    overlapAllowed = true;
  }

  /**
   * Whether {@link #allowOverlap} has been called.
   *
   * @hidden
   */
  public boolean allowsOverlap() {
    return overlapAllowed;
  }

  /**
   * Ends the use of this type ({@code MPI_Type_free}). Transfers under way, {@link Data} already
   * made and types built on it are not disturbed.
   */
  public void free() {
    checkLive();
    if (state == State.PERMANENT) {
      throw DatatypeErrors.permanent(this);
    }
    attributes.deleteAll();
    state = State.FREED;
  }

  /**
   * Frees this type, unless it is already freed, is predefined or is a record's ({@code
   * MPI_Type_free}).
   */
  @Override
  public void close() {
    if (state != State.PERMANENT && state != State.FREED) {
      free();
    }
  }

  /** Whether this type can be used in communication. */
  public boolean isCommitted() {
    State now = state;
    return now == State.PERMANENT || now == State.COMMITTED;
  }

  /** Whether this type has been freed. */
  public boolean isFreed() {
    return state == State.FREED;
  }

  /** Whether this is one of the constants of this class. */
  public boolean isPredefined() {
    return construction == null;
  }

  /** The bytes of data in one item, without gaps ({@code MPI_Type_size}). */
  public long size() {
    return layout.size();
  }

  /** Where an item starts, in bytes ({@code MPI_Type_get_extent}). */
  public long lowerBound() {
    return layout.lowerBound();
  }

  /** The distance from one item to the next, in bytes ({@code MPI_Type_get_extent}). */
  public long extent() {
    return layout.extent();
  }

  /** The lowest byte that an item touches ({@code MPI_Type_get_true_extent}). */
  public long trueLowerBound() {
    return layout.trueLowerBound();
  }

  /** The span of the bytes that an item touches ({@code MPI_Type_get_true_extent}). */
  public long trueExtent() {
    return layout.trueUpperBound() - layout.trueLowerBound();
  }

  /** The items in so many bytes of message, unless one is partial ({@code MPI_Get_count}). */
  public OptionalLong count(long bytes) {
    return Counts.items(layout, bytes);
  }

  /** The basic elements in so many bytes, unless one is partial ({@code MPI_Get_elements}). */
  public OptionalLong elements(long bytes) {
    return Counts.elements(layout, bytes);
  }

  /** The length of a message of so many basic elements ({@code MPI_Status_set_elements}). */
  public long bytesOfElements(long elements) {
    return Counts.bytes(layout, elements);
  }

  /** The predefined type, perhaps a pair, of which this type is wholly built. */
  public Optional<Datatype> predefinedType() {
    return predefined;
  }

  /** The type of every basic element, if all have the same: INT for INT2, none for FLOAT_INT. */
  public Optional<Datatype> basicType() {
    int basics = layout.shape().basics();
    return Integer.bitCount(basics) == 1 ? Optional.of(of(Basic.first(basics))) : Optional.empty();
  }

  /**
   * Names two fields of so many items that share a byte, which makes them unfit for receiving.
   * Among irregularly interleaved parts, only the first 65,536 runs are searched.
   */
  public Optional<String> overlap(long count) {
    return OverlapWords.find(this, count);
  }

  /** How this type was made ({@code MPI_Type_get_envelope}, {@code MPI_Type_get_contents}). */
  public Construction construction() {
    return construction == null ? new Construction.Named() : construction.get();
  }

  /** The values cached on this type. A predefined type's are shared by all ranks in one JVM. */
  public Attributes attributes() {
    checkLive();
    return attributes;
  }

  /** The name, which is empty for a new derived type ({@code MPI_Type_get_name}). */
  public String name() {
    return name;
  }

  /** Gives a name, which error messages then use ({@code MPI_Type_set_name}). */
  public void setName(String name) {
    checkLive();
    this.name = name.stripTrailing();
  }

  /**
   * The compiled form, whatever the state.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public Layout layout() {
    return layout;
  }

  /**
   * The compiled form of a type that a user wants to communicate with.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public static Layout committedLayout(@Nullable Datatype type) {
    if (type == null) {
      throw DatatypeErrors.missing();
    } else if (!type.isCommitted()) {
      type.checkLive();
      throw DatatypeErrors.uncommitted(type);
    }
    return type.layout;
  }

  @Override
  public String toString() {
    return name.isEmpty() || isPredefined() ? label : name;
  }

  void checkLive() {
    if (isFreed()) {
      throw DatatypeErrors.freed(this);
    }
  }

  /**
   * An equal type that can be freed apart from this one, and outlives it.
   *
   * @hidden
   */
  public Datatype handle() {
    return state == State.PERMANENT
        ? this
        : new Datatype(label, layout, predefined.orElse(null), construction).commit();
  }

  Datatype asRecord(Class<?> recordClass) {
    var type =
        new Datatype(
            recordClass.getSimpleName(),
            layout.asRecord(recordClass),
            predefined.orElse(null),
            construction);
    type.state = State.PERMANENT;
    return type;
  }
}
