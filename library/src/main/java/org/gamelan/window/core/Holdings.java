package org.gamelan.window.core;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Blocks;
import org.gamelan.datatype.Data;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.datatype.layout.Rows;
import org.gamelan.datatype.layout.Storage;
import org.gamelan.memory.SharedHeap;
import org.gamelan.messaging.Context;
import org.gamelan.window.access.Attachments;
import org.gamelan.window.access.Bounds;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.MemoryErrors;
import org.gamelan.window.access.Part;
import org.gamelan.window.active.Desk;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one rank holds for a window, from before the window exists until it is closed.
 */
public final class Holdings {
  private record Span(long address, long bytes) {}

  private final Context context;
  private final SharedHeap heap;

  /** Closing it frees what was allocated, and ends the user's views of other ranks' memory. */
  private final Arena arena = Arena.ofShared();

  /** The arena remembers every view, so each is made once. */
  private final Map<Span, MemorySegment> views = new ConcurrentHashMap<>();

  private final List<Long> pins = new ArrayList<>();
  private @Nullable Part part;
  private @Nullable Attachments attachments;
  private int home = Card.NOWHERE;
  private long offset;
  private long control;

  Holdings(Context context) {
    this.context = context;
    this.heap = context.engine().heap();
  }

  /** Exposes memory, directly if it lies in this rank's shared heap. */
  public void expose(Part exposed) {
    part = exposed;
    long address = exposed.nativeAddress();
    long inHeap = address == 0 ? -1 : heap.offsetOf(address);
    if (inHeap >= 0) {
      // The user may close its arena, or drop it, while other ranks still write there.
      heap.pin(inHeap);
      pins.add(inHeap);
      home = context.rank();
      offset = inHeap;
    } else {
      exposed.checkServable();
      if (address != 0 && exposed.cannotBeClosed()) {
        home = Card.ANYWHERE;
        offset = address;
      }
    }
  }

  /** Exposes so many items of new memory. */
  public void allocate(long count, Datatype type) {
    expose(partOver(heap.allocate(bytesOf(count, type), arena), count, type));
  }

  /** Exposes new memory that follows the lower ranks'. Rank 0 allocates it all. Collective. */
  public void allocateShared(Communicator communicator, long count, Datatype type) {
    var sizes = new long[context.size()];
    try {
      sizes[context.rank()] = bytesOf(count, type);
    } finally {
      communicator.allgather(Blocks.IN_PLACE, sizes);
      offset = allocateOnFirstRank(communicator, sizes);
    }
    for (int rank = 0; rank < sizes.length; rank++) {
      if (!isNear(rank)) {
        throw MemoryErrors.notShareable(rank);
      }
      offset += rank < context.rank() ? sizes[rank] : 0;
    }
    home = 0;
    part = partOver(view(heapAddress(0) + offset, sizes[context.rank()]), count, type);
  }

  private long allocateOnFirstRank(Communicator communicator, long[] sizes) {
    long[] start = {-1};
    try {
      if (context.rank() == 0) {
        start[0] = heap.offsetOf(heap.allocate(Arrays.stream(sizes).sum(), arena).address());
      }
    } finally {
      communicator.broadcast(start, 0);
    }
    if (start[0] < 0) {
      throw MemoryErrors.otherRankFailed(0);
    }
    return start[0];
  }

  /** Exposes nothing until memory is attached. */
  public void attachLater() {
    attachments = new Attachments(context.rank());
  }

  private static long bytesOf(long count, Datatype type) {
    Layout layout = Datatype.committedLayout(type);
    if (layout.lowerBound() != 0 || layout.extent() <= 0) {
      throw MemoryErrors.oddType(type);
    } else if (count < 0 || count > Integer.MAX_VALUE * (long) Short.MAX_VALUE / layout.extent()) {
      throw MemoryErrors.badCount(count, type);
    }
    return count * layout.extent();
  }

  private Part partOver(MemorySegment memory, long count, Datatype type) {
    return Part.of(context.rank(), Data.of(memory, count, type));
  }

  /** Allocates the control words, and describes all this to the other ranks. */
  Card card(int kind, boolean noLocks, boolean distant) {
    long desks = Card.hasDesks(home, context.size()) ? context.size() : 0;
    control = heap.allocate(Control.BYTES + desks * Desk.BYTES, arena).address();
    Bounds bounds = new Bounds(context.rank(), Bounds.ATTACHED, 0, 1, Basic.BYTE);
    int columns = 0;
    if (part != null) {
      bounds = part.bounds();
      if (part.memory().region().storage() instanceof Storage.Matrix(Rows rows)
          && rows.isRectangular()
          && part.memory().region().origin() == 0) {
        columns = (int) rows.start(1);
      }
    }
    boolean steady =
        part != null && home < 0 && part.cannotFail() && !context.engine().faults().areTolerated();
    return new Card(
        kind, bounds, home, offset, heap.offsetOf(control), columns, noLocks, steady, distant);
  }

  boolean isNear(int rank) {
    return rank == context.rank() || context.peer(rank).memory() != null;
  }

  /** Where the heap of a rank of this host is mapped. That rank must have allocated from it. */
  long heapAddress(int rank) {
    return rank == context.rank()
        ? heap.address()
        : Objects.requireNonNull(context.peer(rank).memory()).heapAddress();
  }

  /** Some rank's memory, for the user. It keeps the mapping alive, and ends with the window. */
  @SuppressWarnings("restricted")
  MemorySegment view(long address, long bytes) {
    Context mappings = context;
    return views.computeIfAbsent(
        new Span(address, bytes),
        _ ->
            MemorySegment.ofAddress(address)
                .reinterpret(bytes, arena, _ -> Reference.reachabilityFence(mappings)));
  }

  /** This rank's memory, unless the window is dynamic. */
  @Nullable Part part() {
    return part;
  }

  Attachments attachments() {
    if (attachments == null) {
      throw MemoryErrors.notDynamic();
    }
    return attachments;
  }

  /** Call when no other rank can touch the memory any more. */
  void release() {
    pins.forEach(heap::unpin);
    pins.clear();
    try {
      arena.close();
    } catch (IllegalStateException e) {
      throw MemoryErrors.inUse(e);
    }
  }
}
