package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.nio.Buffer;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.BufferErrors;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.RecordView;
import org.gamelan.datatype.layout.Region;
import org.gamelan.datatype.layout.Storage;
import org.gamelan.os.Raw;
import org.gamelan.os.Scopes;
import org.jspecify.annotations.Nullable;

/**
 * One checked buffer: what kind of memory it is, and where its packed bytes lie. Opening flat
 * memory stores one reference, since every store costs a collector's barrier.
 */
class OpenBuffer {
  private static final Layout BYTES = Layout.of(Basic.BYTE);

  /** Never started, so only a segment that is not confined is accessible by it. */
  private static final Thread NOBODY = new Thread(null, null, "nobody", 0, false);

  private static final int LONG_ROW_BYTES = 1024;

  // What `memory` is.
  static final int ARRAY = 0;
  static final int SEGMENT = 1;
  static final int SWAPPED_SEGMENT = 2;
  static final int MOVER = 3;
  static final int RAW = 4;
  private static final int NOTHING = 5;

  int kind = NOTHING;
  @Nullable Object memory;
  private boolean confined;
  private @Nullable Thread owner;

  /** The base-2 logarithm of the size of flat memory's elements. */
  int shift;

  /** Whether the packed bytes are the very bytes of flat memory, from {@code start} on. */
  boolean contiguous;

  Layout layout = BYTES;
  long start;
  long stride;

  /** The packed bytes before position 0, of data that is not contiguous. */
  long skipped;

  private @Nullable Tools tools;

  /** What only some buffers need, kept from one to the next. */
  static final class Tools {
    final SegmentViews views = new SegmentViews();
    final SegmentMover segments = new SegmentMover();
    final SwappingMover swapping = new SwappingMover();
    final RowsMover rows = new RowsMover();
    final BooleanMover booleans = new BooleanMover();
    @Nullable MemorySegment stage;
  }

  /** Opens items of a region, at an origin that has been checked. */
  final void open(Region region, long origin, long count, Layout items, boolean forWriting) {
    Storage storage = region.storage();
    if (storage instanceof Storage.Flat flat) {
      refuseValue(flat.isValue() && forWriting && count > 0, region);
      open(flat.memory(), flat.element(), origin, count, items, forWriting);
      return;
    }
    release();
    RecordView view = items.records();
    if (count == 0 || items.size() == 0) {
      return;
    } else if (storage instanceof Storage.Matrix matrix) {
      use(tools().rows.open(matrix.rows().current()), items, origin);
    } else if (storage instanceof Storage.Records records && view != null) {
      refuseValue(records.isValue() && forWriting, region);
      use(
          new RecordMover(records.array(), (int) view.size()),
          view.packed(),
          view.unpadded(origin));
      stride = view.unpadded(items.extent());
    } else {
      var joined = new JoinedMover(((Storage.Joined) storage).pieces(), forWriting);
      use(joined, BYTES, 0);
      owner = joined.owner();
      confined = owner != null;
    }
  }

  /** Opens items of flat memory that have been checked. */
  final void open(
      Object flat, Basic element, long origin, long count, Layout items, boolean forWriting) {
    long first = origin;
    if (flat instanceof Buffer buffer && element.shift() > 0 && buffer.hasArray()) {
      // A wrapped array is in native order, and needs no segment.
      openArray(buffer.array(), element);
      first += (long) buffer.arrayOffset() << shift;
    } else if (!flat.getClass().isArray()) {
      release();
      shift = element.shift();
      openSegment(flat, items, forWriting && count > 0);
    } else if (flat instanceof boolean[] booleans) {
      release();
      use(tools().booleans.open(booleans), items, origin);
      return;
    } else {
      openArray(flat, element);
    }
    contiguous = kind != SWAPPED_SEGMENT && items.isContiguous(count);
    start = first + items.start();
    if (!contiguous) {
      layout = items;
      stride = items.extent();
    }
  }

  /** Opens all of a primitive array other than boolean[]. */
  final void openArray(Object array, Basic element) {
    release();
    memory = array;
    kind = ARRAY;
    shift = element.shift();
    contiguous = true;
    start = 0;
  }

  final void openChain(Chain chain) {
    release();
    use(chain, BYTES, 0);
  }

  /** Whether the packed bytes lie in short runs, or may. */
  public final boolean isScattered() {
    return !contiguous && !(memory instanceof Chain) && !isLongRows();
  }

  private boolean isLongRows() {
    return memory instanceof RowsMover rows
        && layout.isContiguous(2)
        && rows.hasRowsOf(LONG_ROW_BYTES);
  }

  /** Opens the library's own memory. */
  final void openRaw(long address) {
    release();
    kind = RAW;
    contiguous = true;
    start = address;
  }

  private void openSegment(Object flat, Layout items, boolean forWriting) {
    MemorySegment segment;
    boolean swapped = false;
    if (flat instanceof Buffer buffer) {
      segment = tools().views.of(buffer);
      swapped = (shift > 0 || items.alignment() > 1) && FlatMemory.isSwapped(buffer);
    } else {
      segment = (MemorySegment) flat;
    }
    if (forWriting && segment.isReadOnly()) {
      throw BufferErrors.readOnly(flat);
    } else if (!segment.scope().isAlive()) {
      throw BufferErrors.closed(null);
    } else if (!segment.isAccessibleBy(NOBODY)) {
      if (!segment.isAccessibleBy(Thread.currentThread())) {
        throw BufferErrors.wrongThread(null);
      }
      confined = true;
      if (owner != Thread.currentThread()) {
        owner = Thread.currentThread();
      }
    }
    memory = segment;
    kind = swapped ? SWAPPED_SEGMENT : SEGMENT;
  }

  private void use(Mover mover, Layout items, long origin) {
    memory = mover;
    kind = MOVER;
    contiguous = false;
    layout = items;
    start = origin + items.start();
    stride = items.extent();
  }

  private static void refuseValue(boolean receivesIntoValue, Region region) {
    if (receivesIntoValue) {
      throw BufferErrors.singleValue(region.memory());
    }
  }

  /** Drops every reference to the user's memory. */
  final void release() {
    if (kind == MOVER && memory instanceof Mover mover) {
      mover.close();
    }
    memory = null;
    confined = false;
    kind = NOTHING;
    contiguous = false;
    skipped = 0;
  }

  /** Whether the packed bytes lie as they are in one run of memory. */
  public final boolean isContiguous() {
    return contiguous;
  }

  /** Makes positions count from that many packed bytes further on. */
  final void skip(long bytes) {
    if (contiguous) {
      start += bytes;
    } else {
      skipped += bytes;
    }
  }

  final boolean isReleased() {
    return kind == NOTHING;
  }

  /** The only thread that may touch the memory, if it is confined. */
  public final @Nullable Thread owner() {
    return confined ? owner : null;
  }

  /** The segment in which the packed bytes lie as they are, from {@link #start} on, if any. */
  final @Nullable MemorySegment contiguousSegment() {
    return contiguous ? segment() : null;
  }

  /** Whether the packed bytes lie as they are outside the heap. */
  final boolean isContiguousNative() {
    return contiguous && kind != ARRAY && segment().isNative();
  }

  /** The array in which the packed bytes lie as they are, if an element starts at this position. */
  public final @Nullable Object contiguousArray(long position) {
    boolean whole = ((start + position) & ((1L << shift) - 1)) == 0;
    return kind == ARRAY && contiguous && whole ? memory : null;
  }

  /** Like {@link #contiguousArray}, or the long row whose rest holds the next packed bytes. */
  public final @Nullable Object arrayAt(long position) {
    long offset = start + skipped + position;
    return memory instanceof RowsMover rows && isLongRows() && offset % rows.width == 0
        ? rows.rowAt(offset)
        : contiguousArray(position);
  }

  /** Where the packed byte at that position lies in {@link #arrayAt}, in bytes. */
  public final long offsetInArray(long position) {
    long offset = start + skipped + position;
    return kind == MOVER && memory instanceof RowsMover rows ? rows.offsetInRow(offset) : offset;
  }

  /**
   * The address of the packed bytes, if they lie as they are in memory that no other thread can
   * close and that maps no file; else 0. It holds while this thread runs no user's code, and this
   * cursor stays open and reachable.
   */
  public final long stableAddress() {
    if (!isContiguousNative()) {
      return 0;
    }
    MemorySegment segment = segment();
    boolean stable = !segment.isMapped() && Scopes.staysAlive(segment);
    return stable ? segment.address() + start : 0;
  }

  /** Where the data starts, if it is in native memory that has the other byte order; else 0. */
  final long swappedAddress() {
    return kind == SWAPPED_SEGMENT && segment().isNative() ? segment().address() + start : 0;
  }

  /** Whether so many bytes here and there are each one run, and have a byte in common. */
  final boolean overlaps(long bytes, OpenBuffer other, long otherBytes) {
    if (!contiguous || !other.contiguous || kind != other.kind) {
      return false;
    }
    long distance = other.start - start;
    if (memory != other.memory) {
      if (kind != SEGMENT || !haveOneBase(segment(), other.segment())) {
        return false;
      }
      distance += other.segment().address() - segment().address();
    }
    return bytes > 0 && otherBytes > 0 && distance < bytes && -distance < otherBytes;
  }

  private static boolean haveOneBase(MemorySegment one, MemorySegment other) {
    return one.isNative()
        ? other.isNative()
        : one.heapBase().orElse(one) == other.heapBase().orElse(other);
  }

  final MemorySegment segment() {
    Object flat = memory;
    if (flat == null) {
      return Raw.ALL;
    }
    return kind == ARRAY ? tools().views.of(flat) : (MemorySegment) flat;
  }

  final Tools tools() {
    Tools known = tools;
    if (known == null) {
      known = new Tools();
      tools = known;
    }
    return known;
  }
}
