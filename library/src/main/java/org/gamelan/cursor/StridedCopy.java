package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.gamelan.datatype.layout.Sequence;

/** Copies equal blocks from one segment to another, with a stride on each side. */
interface StridedCopy {
  /** Serves any segments, and costs nothing to make. */
  StridedCopy GENERAL = new StridedLoops();

  /** The loops for each class of source, then of target. */
  ClassValue<ClassValue<StridedCopy>> SPECIALISED =
      new ClassValue<>() {
        @Override
        protected ClassValue<StridedCopy> computeValue(Class<?> from) {
          return new ClassValue<>() {
            @Override
            protected StridedCopy computeValue(Class<?> to) {
              return (StridedCopy) Clones.instantiate(StridedLoops.class, List.of(from, to));
            }
          };
        }
      };

  /** Moves the whole runs {@code first} to {@code end - 1} of a flat sequence. */
  void listed(
      MemorySegment from,
      MemorySegment to,
      long offset,
      long packedStart,
      Sequence runs,
      int first,
      int end,
      boolean packing);

  void copy(
      MemorySegment from,
      long fromOffset,
      long fromStride,
      MemorySegment to,
      long toOffset,
      long toStride,
      int count,
      long bytes);
}
