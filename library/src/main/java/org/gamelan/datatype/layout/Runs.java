package org.gamelan.datatype.layout;

/** Receives the contiguous pieces of a {@link Shape} in packed order. */
@FunctionalInterface
public interface Runs {
  /**
   * The bytes from {@code offset + skip} on, of a run of elements that starts at {@code offset}.
   * The piece may start or end inside an element, and is never empty.
   */
  void part(long offset, long skip, long bytes, Basic basic);

  /** The whole parts {@code first} to {@code end - 1} of a sequence that lies at an offset. */
  default void parts(long offset, Sequence sequence, int first, int end) {
    sequence.walkParts(offset, first, end, this);
  }

  /** Whole copies of a shape, {@code stride} apart. Override it to take many in one loop. */
  default void strided(long offset, long stride, long count, Shape item) {
    item.walkEach(offset, stride, count, this);
  }
}
