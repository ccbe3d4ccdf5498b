package org.gamelan.datatype.layout;

import org.jspecify.annotations.Nullable;

/**
 * A type map as an immutable tree of runs, repeats and sequences, whose first packed byte lies at
 * offset 0. Its size does not depend on repeat counts, and a walk may start at any packed position.
 * Factories throw ArithmeticException when a size or offset overflows.
 */
public abstract sealed class Shape permits Run, Repeat, Sequence {
  /** Bounds the recursion of every walk. */
  static final int MAX_DEPTH = 500;

  final long size;
  final long elements;
  final long low;
  final long high;
  final int basics;
  final int depth;
  final long hash;

  // Racing threads compute equal immutable values.
  private @Nullable Shape asBytes;
  private @Nullable Outline outline;

  Shape(Prefix content, long size, long low, long high, int depth) {
    if (depth > MAX_DEPTH) {
      throw DatatypeErrors.tooDeep(MAX_DEPTH);
    }
    this.size = size;
    this.elements = content.elements();
    this.basics = content.basics();
    this.hash = content.hash();
    this.low = low;
    this.high = Math.addExact(low, Math.subtractExact(high, low));
    this.depth = depth;
  }

  /** The packed size in bytes. */
  public final long size() {
    return size;
  }

  /** The set of basic types that occur. */
  public final int basics() {
    return basics;
  }

  /** The length of the first run, as a cheap guess at that of the others. */
  public final long firstRun() {
    if (this instanceof Repeat repeat) {
      return repeat.item.firstRun();
    }
    return this instanceof Sequence sequence ? sequence.parts[0].firstRun() : size;
  }

  /** The distance from the lowest byte to the end of the highest. */
  final long span() {
    return high - low;
  }

  /** The same bytes in the same order, with neighbours of different types merged into one run. */
  public final Shape untyped() {
    return Integer.bitCount(basics) <= 1 ? this : asBytes();
  }

  /** This shape with every element made of BYTE; remembered, because trees share their parts. */
  final Shape asBytes() {
    Shape known = asBytes;
    if (known == null) {
      known = mergeBytes();
      asBytes = known;
    }
    return known;
  }

  abstract Shape mergeBytes();

  /** The runs of a shape of at most {@link Outline#MAX_BYTES}. */
  public final Outline outline() {
    Outline known = outline;
    if (known == null) {
      known = new Outline(this);
      outline = known;
    }
    return known;
  }

  /** Visits the packed bytes from {@code skip} on, of this shape placed at {@code offset}. */
  public abstract void walk(long offset, long skip, long bytes, Runs runs);

  /** Walks whole copies one by one. */
  public final void walkEach(long offset, long stride, long count, Runs runs) {
    for (long i = 0; i < count; i++) {
      walk(offset + i * stride, 0, size, runs);
    }
  }

  /** Like {@link #walk}, over as many copies as it takes, {@code stride} apart. */
  public final void walkRepeated(long offset, long stride, long skip, long bytes, Runs runs) {
    if (bytes == 0) {
      return;
    }
    if (skip + bytes <= size || (stride == size && this instanceof Run)) {
      walk(offset, skip, bytes, runs);
      return;
    }
    long at = offset + skip / size * stride;
    long inside = skip % size;
    long left = bytes;
    if (inside > 0) {
      long head = Math.min(left, size - inside);
      walk(at, inside, head, runs);
      at += stride;
      left -= head;
    }
    long whole = left / size;
    if (whole > 0) {
      runs.strided(at, stride, whole, this);
    }
    if (left > whole * size) {
      walk(at + whole * stride, 0, left - whole * size, runs);
    }
  }
}
