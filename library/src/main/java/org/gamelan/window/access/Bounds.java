package org.gamelan.window.access;

import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.datatype.layout.Layout;

/**
 * What an access may touch of one rank's window.
 *
 * @param bytes the size of the window, or {@link #ATTACHED}
 * @param capacity the size of the memory of which the window may be only the start
 * @param unit the bytes that one step of displacement stands for
 * @param element what the memory holds; BYTE holds anything
 */
public record Bounds(int rank, long bytes, long capacity, long unit, Basic element) {
  /** The size of a dynamic window, whose bounds only its own rank knows. */
  public static final long ATTACHED = -1;

  /** The byte offset of some items, once they are known to lie within the window. */
  public long offsetOf(long displacement, long count, Datatype type) {
    Layout layout = type.layout();
    if ((layout.shape().basics() & ~element.holds()) != 0) {
      throw AccessErrors.wrongElements(this, type);
    }
    try {
      long offset = Math.multiplyExact(displacement, unit);
      long low = Math.addExact(offset, lowest(count, layout));
      long high = Math.addExact(offset, highest(count, layout));
      if (low < 0 || (high > bytes && bytes != ATTACHED)) {
        throw AccessErrors.outside(this, displacement, count, type, low, high);
      }
      return offset;
    } catch (ArithmeticException e) {
      throw AccessErrors.farOutside(this, displacement, count, type);
    }
  }

  /** The first byte that so many items touch, from their origin. */
  static long lowest(long count, Layout layout) {
    return Math.addExact(layout.trueLowerBound(), Math.min(0, last(count, layout)));
  }

  /** The byte after the last that so many items touch. */
  static long highest(long count, Layout layout) {
    return Math.addExact(layout.trueUpperBound(), Math.max(0, last(count, layout)));
  }

  private static long last(long count, Layout layout) {
    return Math.multiplyExact(count - 1, layout.extent());
  }
}
