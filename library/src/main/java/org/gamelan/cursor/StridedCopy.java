package org.gamelan.cursor;

import java.lang.foreign.MemorySegment;
import java.util.List;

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

  boolean serves(MemorySegment from, MemorySegment to);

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
