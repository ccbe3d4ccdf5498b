package org.gamelan.collective.schedule;

import java.util.Objects;
import org.gamelan.collective.call.Operand;

/**
 * A run of packed bytes, named without reference to any call's memory.
 *
 * @param block the block of a user's buffer in which the offset counts, or {@link Operand#WHOLE}
 */
public record Span(Area area, int block, long offset, long bytes) {
  /** No data. */
  public static final Span NOTHING = new Span(Area.SCRATCH, Operand.WHOLE, 0, 0);

  /** Where a span lies. */
  public enum Area {
    SEND,
    RECEIVE,
    SCRATCH
  }

  /** Linking a record's own {@code equals} would cost a rank 10 ms. */
  boolean isSameAs(Span other) {
    return area == other.area
        && block == other.block
        && offset == other.offset
        && bytes == other.bytes;
  }

  /** The part between two offsets. */
  public Span range(long from, long to) {
    Objects.checkFromToIndex(from, to, bytes);
    return new Span(area, block, offset + from, to - from);
  }

  /** One of the parts of that length that lie one after the other here. */
  public Span part(int index, long length) {
    return range(index * length, (index + 1) * length);
  }

  /** Some of so many nearly equal slices, each a whole number of units. */
  public Span slices(int from, int to, int slices, int unit) {
    return range(boundary(from, slices, unit), boundary(to, slices, unit));
  }

  private long boundary(int slice, int slices, int unit) {
    long units = bytes / unit;
    return (units / slices * slice + Math.min(slice, units % slices)) * unit;
  }
}
