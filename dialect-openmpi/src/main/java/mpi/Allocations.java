package mpi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;

/** The memory behind {@code MPI.newXxxBuffer}. */
final class Allocations {
  private static final int ALIGNMENT = 64;

  /** Each allocation has a scope of its own, which all its views share. They keep it alive. */
  private static final Map<MemorySegment.Scope, WeakReference<MemorySegment>> WHOLE =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Allocations() {}

  static ByteBuffer allocate(int capacity, Element element) {
    int most = (Integer.MAX_VALUE - 8) / element.bytes;
    if (capacity < 0 || capacity > most) {
      throw new IllegalArgumentException(
          "The capacity is " + capacity + ". Such a buffer holds 0 to " + most + " elements.");
    }
    long bytes = (long) capacity * element.bytes;
    MemorySegment memory =
        World.LIFETIME.isRunning()
            ? World.mpi().allocate(bytes)
            : Arena.ofAuto().allocate(bytes, ALIGNMENT);
    WHOLE.put(memory.scope(), new WeakReference<>(memory));
    return memory.asByteBuffer().order(ByteOrder.nativeOrder());
  }

  /** The allocation that a segment is part of; the segment itself if it is not from here. */
  static MemorySegment around(MemorySegment part) {
    WeakReference<MemorySegment> whole = WHOLE.get(part.scope());
    return Objects.requireNonNullElse(whole == null ? null : whole.get(), part);
  }
}
