package org.gamelan.datatype.layout;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The runs of a small shape as a value, so that equal shapes can share generated code. */
public final class Outline {
  /** The packed size of the largest shape that has an outline. */
  public static final int MAX_BYTES = 128;

  /** For each run: its offset, its bytes and the width of its numbers. */
  private final long[] runs;

  private final int hash;

  Outline(Shape shape) {
    var collector =
        new Runs() {
          final long[] found = new long[3 * (int) shape.size];
          int length;

          @Override
          public void part(long offset, long skip, long bytes, Basic basic) {
            found[length++] = offset;
            found[length++] = bytes;
            found[length++] = basic.width();
          }
        };
    shape.walk(0, 0, shape.size, collector);
    runs = Arrays.copyOf(collector.found, collector.length);
    hash = Arrays.hashCode(runs);
  }

  /** The number of runs. */
  public int length() {
    return runs.length / 3;
  }

  public long offset(int run) {
    return runs[3 * run];
  }

  public int bytes(int run) {
    return (int) runs[3 * run + 1];
  }

  public int width(int run) {
    return (int) runs[3 * run + 2];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Outline outline && Arrays.equals(runs, outline.runs);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
