package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.CharBuffer;
import org.gamelan.datatype.layout.FlatMemory;

/**
 * The segments over the last few arrays and NIO buffers, so that using one again allocates nothing.
 * They are held weakly, and keep no user's memory alive. Entries are immutable, so threads may
 * race.
 */
final class SegmentViews {
  private static final int KEPT = 8;

  private record View(Object memory, MemorySegment segment) {}

  private final WeakReference<?>[] views = new WeakReference<?>[KEPT];
  private int oldest;

  MemorySegment of(Object memory) {
    for (WeakReference<?> kept : views) {
      if (kept != null && kept.get() instanceof View view && view.memory == memory) {
        return view.segment;
      }
    }
    if (memory instanceof CharBuffer text && text.isReadOnly() && !text.isDirect()) {
      // It may wrap a CharSequence, which has no memory to view.
      var copy = new char[text.capacity()];
      text.duplicate().clear().get(copy);
      return MemorySegment.ofArray(copy).asReadOnly();
    }
    MemorySegment segment = FlatMemory.segment(memory);
    views[oldest] = new WeakReference<>(new View(memory, segment));
    oldest = (oldest + 1) % KEPT;
    return segment;
  }
}
