package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.Optional;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.DatatypeErrors;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Prefix;
import org.gamelan.datatype.layout.Region;
import org.gamelan.datatype.layout.Signatures;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/**
 * A position in the packed bytes of a buffer, which are its elements in type-map order and native
 * byte order. A cursor is reused from one buffer to the next, and is not thread-safe. With
 * primitive arrays, segments and NIO buffers it allocates nothing once warm.
 */
public final class Cursor extends Access {
  private Datatype type = Datatype.BYTE;
  private long size;
  private long position;

  /** The signature, or NONE if the type is mixed. */
  private int uniformSignature;

  // The last signature of a mixed type, and what it was of.
  private final Prefix prefix = new Prefix();
  private Layout hashedLayout = Layout.EMPTY;
  private long hashedBytes;
  private int hashedSignature;

  /** Opens a {@link Data}, or any memory with its count and type inferred. */
  public void open(@Nullable Object buffer, boolean forWriting) {
    Basic element = FlatMemory.arrayElement(buffer);
    if (buffer != null && element != null && element != Basic.BOOLEAN) {
      openArray(buffer, element);
      begin(Datatype.of(element), Array.getLength(buffer));
    } else if (buffer instanceof Data data) {
      open(data, 0, data.count(), forWriting);
    } else {
      openOther(buffer, forWriting);
    }
  }

  private void openOther(@Nullable Object buffer, boolean forWriting) {
    Basic element = FlatMemory.element(buffer);
    if (buffer != null && element != null) {
      Datatype own = Datatype.of(element);
      long count = FlatMemory.length(buffer);
      open(buffer, element, 0, count, own.layout(), forWriting);
      begin(own, count);
    } else if (buffer instanceof Chain chain) {
      openChain(chain);
      begin(chain.type, chain.count);
    } else {
      Data data = buffer == null ? Data.EMPTY : Data.of(buffer);
      open(data, 0, data.count(), forWriting);
    }
  }

  /** Opens so many items from the start of any memory. */
  public void open(@Nullable Object memory, long count, Datatype type, boolean forWriting) {
    Layout layout = Datatype.committedLayout(type);
    Basic element = FlatMemory.element(memory);
    if (memory != null && element != null) {
      Region.checkFlat(memory, element, count, layout, type);
      open(memory, element, 0, count, layout, forWriting);
      begin(type, count);
    } else if (memory == null && count == 0) {
      release();
      begin(type, 0);
    } else {
      open(Data.of(memory, count, type), 0, count, forWriting);
    }
  }

  /** Opens what {@link Data#items} would give. */
  public void open(Data data, long firstItem, long count, boolean forWriting) {
    Region region = data.region();
    open(region, region.originOfItems(firstItem, count), count, region.layout(), forWriting);
    begin(data.type(), count);
  }

  /** Opens for writing what {@link Data#at} would give. The caller checks bounds and elements. */
  public void openAt(Data data, long byteOffset, long count, Datatype type) {
    Region region = data.region();
    open(region, region.origin() + byteOffset, count, type.layout(), true);
    begin(type, count);
  }

  /** Opens memory that the library keeps alive, as bytes that match any signature. */
  public void openNative(long address, long bytes) {
    openRaw(address);
    begin(Datatype.BYTE, bytes);
  }

  private void begin(Datatype itemType, long count) {
    if (type != itemType) {
      type = itemType;
    }
    size = count * itemType.size();
    position = 0;
    uniformSignature = size == 0 ? Signatures.ANY : itemType.layout().uniformSignature();
  }

  /** Throws if the datatype names a byte twice, as that of a receive must not. */
  public void refuseOverlap() {
    if (!isContiguous()
        && size > 0
        && !type.allowsOverlap()
        && type.layout().overlap(size / type.size()) != null) {
      throw DatatypeErrors.overlapping(type, type.overlap(size / type.size()).orElseThrow());
    }
  }

  /** Like {@link #nativeAddress}, in either byte order. */
  public long runAddress() {
    long swapped = size > 0 ? swappedAddress() : 0;
    return swapped != 0 && type.layout().isContiguous(size / type.size())
        ? swapped
        : nativeAddress();
  }

  /** Whether both buffers are contiguous, and share memory. */
  public boolean overlaps(Cursor other) {
    return overlaps(size, other, other.size);
  }

  /** Keeps only some of the packed bytes of a freshly opened buffer. They match any signature. */
  public void narrow(long offset, long bytes) {
    Objects.checkFromIndexSize(offset, bytes, size);
    skip(offset);
    size = bytes;
    uniformSignature = Signatures.ANY;
  }

  /** Drops the references to the user's memory. The size, position and type remain. */
  public void close() {
    release();
  }

  /** The number of packed bytes. */
  public long size() {
    return size;
  }

  /** The number of packed bytes before the next one. */
  public long position() {
    return position;
  }

  /** Goes to any packed byte, in constant time. */
  public void seek(long position) {
    Objects.checkFromToIndex(0, position, size);
    this.position = position;
  }

  /** The type of each item. */
  public Datatype type() {
    return type;
  }

  /** Copies the next bytes to raw memory. They may end anywhere, even inside an element. */
  public void pack(long address, int bytes) {
    packRaw(advance(bytes), address, bytes);
  }

  /** Fills the next bytes from raw memory. They may end anywhere, even inside an element. */
  public void unpack(long address, int bytes) {
    unpackRaw(advance(bytes), address, bytes);
  }

  /** Copies the next bytes into a segment. */
  public void pack(MemorySegment to, long offset, long bytes) {
    move(advance(bytes), to, offset, bytes, true);
  }

  /** Fills the next bytes from a segment. */
  public void unpack(MemorySegment from, long offset, long bytes) {
    move(advance(bytes), from, offset, bytes, false);
  }

  /** Moves the next bytes of one cursor to another: directly, if either is contiguous. */
  public static void copy(Cursor from, Cursor to, long bytes) {
    if (bytes == 0) {
      return;
    } else if (from.hasArrayLike(from.position, to, to.position, bytes)) {
      from.copyArray(from.advance(bytes), to, to.advance(bytes), bytes);
      return;
    }
    MemorySegment target = to.contiguousSegment();
    if (target != null) {
      from.pack(target, to.start + to.advance(bytes), bytes);
      return;
    }
    MemorySegment source = from.contiguousSegment();
    if (source != null) {
      to.unpack(source, from.start + from.advance(bytes), bytes);
      return;
    }
    MemorySegment relay = to.stage();
    for (long left = bytes; left > 0; left -= STAGE_BYTES) {
      long piece = Math.min(left, STAGE_BYTES);
      from.pack(relay, 0, piece);
      to.unpack(relay, 0, piece);
    }
  }

  private long advance(long bytes) {
    long from = position;
    if (bytes < 0 || bytes > size - from || (isReleased() && bytes > 0)) {
      throw new IndexOutOfBoundsException(
          bytes + " bytes at " + from + " of " + (isReleased() ? "a closed cursor" : size));
    }
    position = from + bytes;
    return from;
  }

  /** A hash of the sequence of basic types, which with the size identifies it; 0 matches all. */
  public int signature() {
    return uniformSignature != Signatures.NONE ? uniformSignature : mixedSignature(size);
  }

  /** The {@link #signature} of the first bytes. */
  public int signature(long bytes) {
    if (bytes == 0) {
      return Signatures.ANY;
    }
    return uniformSignature != Signatures.NONE ? uniformSignature : mixedSignature(bytes);
  }

  /**
   * Whether a message of that signature and length has the types that this buffer starts with. The
   * caller checks for truncation: a longer message is compared with more items of the same type.
   */
  public boolean accepts(int signature, long bytes) {
    int own = uniformSignature;
    if (signature == own || signature == Signatures.ANY || own == Signatures.ANY || bytes == 0) {
      return true;
    } else if (own != Signatures.NONE) {
      return false;
    }
    own = mixedSignature(bytes);
    return own == signature || own == Signatures.ANY;
  }

  private int mixedSignature(long bytes) {
    Layout layout = type.layout();
    if (layout != hashedLayout || bytes != hashedBytes) {
      hashedSignature = Signatures.of(prefix.of(layout.shape(), bytes));
      hashedLayout = layout;
      hashedBytes = bytes;
    }
    return hashedSignature;
  }

  /** The types of the first bytes in words, such as "1 INT, 6 DOUBLE". */
  public String describeSignature(long bytes) {
    return Signatures.describe(type.layout().shape(), bytes);
  }

  /** A message's signature in words, if it has only one basic type. */
  public static Optional<String> describe(int signature, long bytes) {
    return Signatures.describe(signature, bytes);
  }

  /**
   * The address of the first byte if the data is one native-order run outside the heap, else 0.
   * Nothing keeps the user from closing that memory, and it may map a file.
   */
  public long nativeAddress() {
    MemorySegment whole = size > 0 && isContiguousNative() ? contiguousSegment() : null;
    return whole == null ? 0 : whole.address() + start;
  }

  /** The user's whole segment, if {@link #nativeAddress} lies in one. It allocates nothing. */
  public @Nullable MemorySegment nativeSegment() {
    MemorySegment whole = size > 0 && isContiguousNative() ? contiguousSegment() : null;
    return whole == Raw.ALL ? null : whole;
  }

  /** All of the data as a slice, if it is one native-order run. It may allocate. */
  public @Nullable MemorySegment contiguous() {
    MemorySegment whole = size == 0 ? null : contiguousSegment();
    return whole == null ? null : whole.asSlice(start, size);
  }
}
