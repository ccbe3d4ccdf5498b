package org.gamelan.reduction.kernel;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Layout;
import org.gamelan.os.Raw;

/** A user's function of two segments, which it sees laid out as the datatype says. */
public final class SegmentFunction extends Reducer {
  /** {@code inout = in op inout}, for so many items. */
  @FunctionalInterface
  public interface Body {
    void apply(MemorySegment in, MemorySegment inout, long count);
  }

  private final Datatype type;
  private final Layout layout;
  private final Body body;

  public SegmentFunction(Datatype type, Body body, boolean commutative) {
    super(USER_CODE, commutative, unit(type));
    this.type = type;
    this.layout = type.layout();
    this.body = body;
  }

  private static int unit(Datatype type) {
    if (type.size() > Integer.MAX_VALUE) {
      throw ReductionErrors.itemTooLarge(type);
    }
    return (int) Math.max(1, type.size());
  }

  @Override
  public boolean splittable() {
    return false;
  }

  @Override
  @SuppressWarnings("restricted")
  public void combine(long left, long right, long out, long bytes) {
    if (bytes == 0) {
      return;
    }
    long count = bytes / unit();
    // The arena ends the segments with the call, in case the function keeps them.
    try (var arena = Arena.ofConfined()) {
      boolean aligned = (left | out) % layout.alignment() == 0;
      if (layout.isContiguous(2) && layout.start() == 0 && aligned && out != left) {
        if (out != right) {
          MemorySegment.copy(Raw.ALL, right, Raw.ALL, out, bytes);
        }
        call(
            Raw.ALL.asSlice(left, bytes).reinterpret(arena, null),
            Raw.ALL.asSlice(out, bytes).reinterpret(arena, null),
            count);
      } else {
        MemorySegment in = allocate(arena, count);
        MemorySegment inout = allocate(arena, count);
        move(left, in, count, true);
        move(right, inout, count, true);
        call(in, inout, count);
        move(out, inout, count, false);
      }
    }
  }

  private void call(MemorySegment in, MemorySegment inout, long count) {
    try {
      body.apply(in.asReadOnly(), inout, count);
    } catch (Throwable failure) {
      throw ReductionErrors.functionFailed(failure);
    }
  }

  /** The first item's origin in a segment: 0, unless some element lies before it. */
  private long origin(long count) {
    long lastOrigin = Math.multiplyExact(count - 1, layout.extent());
    return -Math.min(0, Math.addExact(layout.trueLowerBound(), Math.min(0, lastOrigin)));
  }

  /** Room for every element, and for {@code count} whole extents. */
  private MemorySegment allocate(Arena arena, long count) {
    try {
      long extents = Math.multiplyExact(count, Math.max(0, layout.extent()));
      long end = Math.addExact(layout.trueUpperBound(), extents - Math.max(0, layout.extent()));
      return arena.allocate(Math.addExact(origin(count), Math.max(end, extents)), Long.BYTES);
    } catch (ArithmeticException | OutOfMemoryError e) {
      throw ReductionErrors.tooSparse(type, count, e);
    }
  }

  private void move(long packed, MemorySegment items, long count, boolean unpacking) {
    long origin = origin(count);
    long[] next = {packed};
    layout.walk(
        0,
        count * unit(),
        (offset, skip, bytes, _) -> {
          if (unpacking) {
            MemorySegment.copy(Raw.ALL, next[0], items, origin + offset + skip, bytes);
          } else {
            MemorySegment.copy(items, origin + offset + skip, Raw.ALL, next[0], bytes);
          }
          next[0] += bytes;
        });
  }
}
