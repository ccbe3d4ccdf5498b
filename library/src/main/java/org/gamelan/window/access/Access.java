package org.gamelan.window.access;

import java.util.Objects;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.os.Raw;
import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.Reducer;
import org.jspecify.annotations.Nullable;

/** The checked arguments of one access. Each thread reuses its own from call to call. */
public final class Access {
  /** Lets a target's type be compared when its memory is out of reach. It is never touched. */
  private static final Data NOWHERE = Data.of(Raw.ALL);

  /** The data that goes to the target, if any does. */
  public final Cursor origin = new Cursor();

  /** Where fetched data goes. */
  public final Cursor result = new Cursor();

  /** For the target's memory. */
  public final Cursor there = new Cursor();

  public final Cells cells = new Cells();

  final Thread thread = Thread.currentThread();

  private final boolean checksTypes;
  private AccessKind kind = AccessKind.PUT;
  private Op op = Op.REPLACE;
  private Datatype type = Datatype.BYTE;
  private Datatype element = Datatype.BYTE;
  private @Nullable Reducer reducer;
  private @Nullable Object originMemory;
  private @Nullable Object resultMemory;

  private long offset;
  private long count;
  private long sent;
  private long bytes;
  private long expected;

  Access(boolean checksTypes) {
    this.checksTypes = checksTypes;
  }

  /** Says what is to be done. A put is a REPLACE and a get a NO_OP. */
  public void begin(AccessKind kind, @Nullable Op op) {
    if (op == null || !op.isPredefined() || (op == Op.NO_OP && !kind.fetches())) {
      throw AccessErrors.badOp(op);
    }
    // Storing a reference costs a collector's barrier, and programs repeat themselves.
    if (this.kind != kind || this.op != op) {
      this.kind = kind;
      this.op = op;
      reducer = null;
    }
  }

  /** Opens and checks the buffers. With no type, the target's items are like the origin's. */
  public void bind(
      @Nullable Object originMemory,
      @Nullable Object resultMemory,
      Bounds target,
      long displacement,
      long targetCount,
      @Nullable Datatype targetType) {
    if (targetType != null) {
      Datatype.committedLayout(targetType);
    }
    Datatype plainAs = kind.isAtomic() ? elementOf(target, targetType) : Datatype.BYTE;
    boolean sends = op != Op.NO_OP;
    if (sends) {
      open(origin, originMemory, plainAs, false);
      this.originMemory = originMemory;
    }
    if (kind.fetches()) {
      open(result, resultMemory, plainAs, true);
      result.refuseOverlap();
      this.resultMemory = resultMemory;
    }
    sent = sends ? origin.size() : 0;
    long room = place(sends ? origin : result, targetCount, targetType);
    bytes = kind.fetches() ? room : sent;
    if (sent > room) {
      throw AccessErrors.tooLong(origin, count, type);
    } else if (kind.fetches() && room > result.size()) {
      throw AccessErrors.noRoom(result, count, type);
    } else if (bytes > 0) {
      offset = target.offsetOf(displacement, count, type);
      checkTypes(sends);
    }
  }

  private static Datatype elementOf(Bounds target, @Nullable Datatype type) {
    return type == null ? Datatype.of(target.element()) : type.predefinedType().orElse(type);
  }

  /** To sum doubles byte by byte would be nonsense, so plain memory takes the target's type. */
  private static void open(
      Cursor cursor, @Nullable Object memory, Datatype plainAs, boolean forWriting) {
    cursor.open(memory, forWriting);
    if (plainAs != Datatype.BYTE
        && cursor.type() == Datatype.BYTE
        && plainAs.isPredefined()
        && !(memory instanceof Data)
        && cursor.size() % plainAs.extent() == 0) {
      cursor.open(memory, cursor.size() / plainAs.extent(), plainAs, forWriting);
    }
  }

  /** Notes the target's items, and returns their packed size. */
  private long place(Cursor model, long targetCount, @Nullable Datatype targetType) {
    Datatype items = targetType == null ? model.type() : targetType;
    if (type != items) {
      type = items;
      reducer = null;
    }
    if (targetType == null) {
      count = model.size() == 0 ? 0 : model.size() / items.size();
      return model.size();
    }
    count = targetCount;
    long room = count * items.size();
    if (count < 0 || room < 0 || Math.multiplyHigh(count, items.size()) != 0) {
      throw AccessErrors.badCount(count, items);
    }
    return room;
  }

  private void checkTypes(boolean sends) {
    if (kind.isAtomic() && reducer == null) {
      if (type.predefinedType().isEmpty()) {
        throw AccessErrors.mixed(type);
      }
      element = type.predefinedType().get();
      reducer = op.reducer(element);
    }
    if (sends) {
      checkAgainstTarget(origin, sent);
    }
    if (kind.fetches()) {
      checkAgainstTarget(result, bytes);
    }
    if (sends && !isContiguous()) {
      openThere(NOWHERE, 0).refuseOverlap();
    }
  }

  private void checkAgainstTarget(Cursor buffer, long length) {
    if (buffer.type() == type || length == 0) {
      return;
    }
    boolean agrees =
        kind.isAtomic()
            ? buffer.type().predefinedType().orElse(null) == element
            : !checksTypes || openThere(NOWHERE, 0).accepts(buffer.signature(length), length);
    if (!agrees) {
      throw AccessErrors.typesDiffer(buffer, openThere(NOWHERE, 0), length);
    }
  }

  /** Opens {@link #there} on the target's items, at that offset in some memory. */
  public Cursor openThere(Data memory, long byteOffset) {
    there.openAt(memory, byteOffset, count, type);
    return there;
  }

  /** Opens another cursor as the {@link #origin} of a long access is open. */
  public void openOrigin(Cursor cursor) {
    open(cursor, originMemory, origin.type(), false);
  }

  /** Opens another cursor as {@link #result} is open. */
  public void openResult(Cursor cursor) {
    open(cursor, resultMemory, result.type(), true);
  }

  /** Lets go of the user's memory. */
  public void release() {
    origin.close();
    result.close();
    there.close();
    originMemory = null;
    resultMemory = null;
  }

  public AccessKind kind() {
    return kind;
  }

  public Op op() {
    return op;
  }

  /** The operation on the target's elements, of an atomic access. */
  public Reducer reducer() {
    return Objects.requireNonNull(reducer);
  }

  /** The type of the target's items. */
  public Datatype type() {
    return type;
  }

  /** Whether the target's items are one run of bytes. */
  public boolean isContiguous() {
    return type.layout().isContiguous(count);
  }

  /** The origin of the target's items, in bytes from the start of the window. */
  public long offset() {
    return offset;
  }

  /** Where the target's items start, if they are contiguous. */
  public long firstByte() {
    return offset + type.layout().start();
  }

  /** The packed bytes that go to the target. */
  public long sent() {
    return sent;
  }

  /** The packed bytes of the target's that are touched. */
  public long bytes() {
    return bytes;
  }

  /** The bits that a compare-and-swap must find, as {@link Updates#bits} gives them. */
  public long expected() {
    return expected;
  }

  /** Notes the first element of a buffer as what the next compare-and-swap must find. */
  public void expect(Object buffer, Datatype element) {
    try {
      origin.open(buffer, 1, element, false);
      expected = Updates.bits(origin, element.size(), cells.scratch);
    } finally {
      origin.close();
    }
  }
}
