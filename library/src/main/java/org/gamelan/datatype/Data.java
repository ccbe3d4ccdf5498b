package org.gamelan.datatype;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Region;
import org.gamelan.datatype.layout.Storage;
import org.jspecify.annotations.Nullable;

/**
 * This memory, this many items, of this datatype: the standard's (buf, count, datatype). It refers
 * to the memory, copies nothing, and is checked against the memory's bounds when it is made.
 *
 * <p>Memory is a primitive array; an array of such rows, which counts as their concatenation; a NIO
 * buffer, from index 0 and in its own byte order; a {@code MemorySegment}; an array of records; or
 * null, for no data. A single boxed primitive or record can be sent.
 */
public final class Data {
  /** No data. */
  public static final Data EMPTY = of(null, 0, Datatype.BYTE);

  private final Region region;
  private final Datatype type;

  private Data(@Nullable Object memory, Storage storage, long origin, long count, Datatype type) {
    this.region = new Region(memory, storage, origin, count, type.layout(), type);
    this.type = type;
  }

  /** All of the memory, as its own element type; a NIO buffer up to its limit. */
  public static Data of(@Nullable Object memory) {
    if (memory instanceof Data data) {
      return data;
    }
    Storage storage = storage(memory);
    Datatype type = elementType(storage);
    return new Data(memory, storage, 0, length(memory, storage) / type.extent(), type);
  }

  /** As many items as fit. Memory that is not empty must hold at least one. */
  public static Data of(@Nullable Object memory, Datatype type) {
    Layout layout = Datatype.committedLayout(type);
    Storage storage = storage(memory);
    long length = length(memory, storage);
    long count = length == 0 || layout.size() == 0 ? 0 : 1;
    if (count > 0 && layout.extent() > 0 && layout.trueLowerBound() >= 0) {
      count += Math.max(0, length - layout.trueUpperBound()) / layout.extent();
    }
    return new Data(memory, storage, 0, count, type);
  }

  /** So many items, from the start of the memory. */
  public static Data of(@Nullable Object memory, long count, Datatype type) {
    return of(memory, 0, count, type);
  }

  /**
   * So many items, from an offset.
   *
   * @param offset in the memory's own elements: bytes for a segment or a ByteBuffer
   */
  public static Data of(@Nullable Object memory, long offset, long count, Datatype type) {
    Datatype.committedLayout(type);
    if (memory instanceof Data data) {
      return data.at(bytes(offset, elementType(data.region.storage())), count, type);
    }
    Storage storage = storage(memory);
    return new Data(memory, storage, bytes(offset, elementType(storage)), count, type);
  }

  /** So many of the memory's own elements, from an offset. */
  public static Data slice(@Nullable Object memory, long offset, long count) {
    if (memory instanceof Data data) {
      return data.items(offset, count);
    }
    Storage storage = storage(memory);
    Datatype type = elementType(storage);
    return new Data(memory, storage, bytes(offset, type), count, type);
  }

  /**
   * Memory that a type can be laid over, as a cast does in C: the memory itself, or, if it is a
   * primitive array or a NIO buffer of other elements than the type's, a segment of its bytes.
   */
  public static @Nullable Object reinterpret(@Nullable Object memory, Datatype type) {
    Basic element = FlatMemory.element(memory);
    if (memory == null || element == null || element == Basic.BOOLEAN) {
      return memory;
    }
    return Region.holds(element, type.layout()) ? memory : FlatMemory.segment(memory);
  }

  /**
   * Several pieces of memory as one item, in order. It takes the place of {@code MPI_BOTTOM} with
   * displacements from {@code MPI_Get_address}, {@code MPI_Aint_add} and {@code MPI_Aint_diff}.
   */
  public static Data join(Data... pieces) {
    var regions = new ArrayList<Region>();
    var counts = new long[pieces.length];
    var places = new long[pieces.length];
    var types = new Datatype[pieces.length];
    long end = 0;
    for (int i = 0; i < pieces.length; i++) {
      Region piece = pieces[i].region;
      if (pieces[i].bytes() > 0) {
        regions.addAll(piece.storage() instanceof Storage.Joined j ? j.pieces() : List.of(piece));
        counts[i] = 1;
      }
      // The struct only lends its signature; its members lie side by side.
      types[i] = pieces[i].type.handle().contiguous(piece.count());
      places[i] = end - types[i].trueLowerBound();
      end += types[i].trueExtent();
    }
    Datatype type = Datatype.struct(counts, places, types).commit();
    var storage = new Storage.Joined(List.copyOf(regions), type.size());
    return new Data(List.of(pieces), storage, 0, 1, type);
  }

  /** Some items of the same type, counted in extents from this one's first, within the memory. */
  public Data items(long first, long count) {
    long origin = region.originOfItems(first, count);
    return new Data(memory(), region.storage(), origin, count, type);
  }

  /**
   * Items of any type, at an offset in bytes from this data's origin, within the memory ({@code
   * MPI_Aint_add}).
   */
  public Data at(long byteOffset, long count, Datatype type) {
    if (type != this.type) {
      Datatype.committedLayout(type);
    }
    if (region.storage() instanceof Storage.Joined) {
      if (byteOffset != 0 || type != this.type) {
        throw BufferErrors.partOfJoined();
      }
      return items(0, count);
    }
    try {
      long origin = Math.addExact(region.origin(), byteOffset);
      return new Data(memory(), region.storage(), origin, count, type);
    } catch (ArithmeticException e) {
      throw DatatypeErrors.overflow("offset");
    }
  }

  /** The number of items. */
  public long count() {
    return region.count();
  }

  /** The type of each item. */
  public Datatype type() {
    return type;
  }

  /** The size of the data, without gaps. */
  public long bytes() {
    return region.count() * type.size();
  }

  /** The object that was given; for joined data, the list of pieces. */
  public @Nullable Object memory() {
    return region.memory();
  }

  /**
   * The checked form.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  public Region region() {
    return region;
  }

  @Override
  public String toString() {
    return count() + " " + type;
  }

  private static Storage storage(@Nullable Object memory) {
    if (memory instanceof Record[] array) {
      return new Storage.Records(array, recordType(array).extent(), false);
    } else if (memory instanceof Record value) {
      var array = (Object[]) Array.newInstance(value.getClass(), 1);
      array[0] = value;
      return new Storage.Records(array, recordType(array).extent(), true);
    }
    return Storage.of(memory);
  }

  private static Datatype recordType(Object[] array) {
    return JavaTypes.ofRecord(array.getClass().getComponentType());
  }

  private static Datatype elementType(Storage storage) {
    if (storage instanceof Storage.Flat flat) {
      return Datatype.of(flat.element());
    } else if (storage instanceof Storage.Matrix matrix) {
      return Datatype.of(matrix.rows().element());
    }
    return storage instanceof Storage.Records records ? recordType(records.array()) : Datatype.BYTE;
  }

  /** The bytes that a call takes when it is given no count. */
  private static long length(@Nullable Object memory, Storage storage) {
    return memory instanceof Buffer buffer
        ? buffer.limit() * elementType(storage).size()
        : storage.capacity();
  }

  private static long bytes(long offset, Datatype element) {
    try {
      return Math.multiplyExact(offset, element.extent());
    } catch (ArithmeticException e) {
      throw BufferErrors.overflow(offset, element);
    }
  }
}
