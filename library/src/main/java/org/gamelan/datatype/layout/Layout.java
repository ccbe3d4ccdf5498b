package org.gamelan.datatype.layout;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;
import static java.lang.Math.subtractExact;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A shape with its place and bounds: all that a transfer needs of a datatype. Immutable. Every
 * constructor of the standard is made of {@link #repeat}, {@link #blocks} and {@link #resized},
 * which throw ArithmeticException on overflow.
 */
public final class Layout {
  public static final Layout EMPTY = new Layout(new Run(Basic.BYTE, 0), 0, null, null);

  /** Bounds that were set by resizing. They survive nesting, and suppress padding. */
  record Markers(long lower, long upper) {
    Markers spread(long down, long up) {
      return new Markers(addExact(lower, down), addExact(upper, up));
    }

    Markers union(@Nullable Markers other) {
      return other == null
          ? this
          : new Markers(Math.min(lower, other.lower), Math.max(upper, other.upper));
    }
  }

  private final Shape shape;
  private final long start;
  private final @Nullable Markers markers;
  private final @Nullable RecordView records;
  private final long trueLowerBound;
  private final long trueUpperBound;
  private final long extent;
  private final int uniformSignature;
  private final boolean dense;
  private final int alignment;

  /** The last search for an overlap. Racing threads each store a true, immutable answer. */
  private @Nullable Searched searched;

  private record Searched(long count, @Nullable Overlap found) {}

  Layout(Shape shape, long start, @Nullable Markers markers, @Nullable RecordView records) {
    this.shape = shape;
    this.start = start;
    this.markers = markers;
    this.records = records;
    trueLowerBound = addExact(start, shape.low);
    trueUpperBound = addExact(start, shape.high);
    alignment = widest(shape.basics);
    extent =
        markers != null
            ? subtractExact(markers.upper, markers.lower)
            : addExact(shape.span(), Math.floorMod(-shape.span(), alignment));
    uniformSignature = Signatures.ofSet(shape.basics);
    dense = shape.untyped() instanceof Run;
  }

  public static Layout of(Basic basic) {
    return new Layout(new Run(basic, basic.size()), 0, null, null);
  }

  /** The C struct of two basic types. */
  public static Layout pair(Layout first, Layout second) {
    long[] offsets = {0, Math.max(first.size(), second.size())};
    return new Layout(
        Sequence.of(offsets, new Shape[] {first.shape, second.shape}, 2), 0, null, null);
  }

  /** So many copies, {@code stride} bytes apart. */
  public Layout repeat(long count, long stride) {
    if (count <= 1) {
      return count == 0 ? EMPTY : this;
    }
    long last = multiplyExact(count - 1, stride);
    return new Layout(
        shape.size == 0 ? shape : Repeat.of(count, stride, shape),
        start,
        markers == null ? null : markers.spread(Math.min(0, last), Math.max(0, last)),
        records == null ? null : records.repeat(count, stride));
  }

  /** So many copies, one extent apart. */
  public Layout repeat(long count) {
    return repeat(count, extent);
  }

  /** One block at each displacement, in bytes. */
  public static Layout blocks(long[] displacements, IntFunction<Layout> blocks) {
    var offsets = new long[displacements.length];
    var parts = new Shape[displacements.length];
    var records = new RecordView.Builder(displacements.length);
    Markers markers = null;
    int count = 0;
    for (int i = 0; i < displacements.length; i++) {
      Layout block = blocks.apply(i);
      if (block.markers != null) {
        markers = block.markers.spread(displacements[i], displacements[i]).union(markers);
      }
      if (block.shape.size > 0) {
        offsets[count] = addExact(displacements[i], block.start);
        parts[count++] = block.shape;
        records.add(displacements[i], block.records);
      }
    }
    return count == 0
        ? new Layout(EMPTY.shape, 0, markers, null)
        : new Layout(Sequence.of(offsets, parts, count), offsets[0], markers, records.build());
  }

  public Layout resized(long lowerBound, long newExtent) {
    var bounds = new Markers(lowerBound, addExact(lowerBound, newExtent));
    return new Layout(shape, start, bounds, records);
  }

  /** This layout, known as that of one record of a class. */
  public Layout asRecord(Class<?> recordClass) {
    var packed = of(Basic.BYTE).repeat(shape.size);
    return new Layout(shape, start, markers, new RecordView(recordClass, extent, size(), packed));
  }

  public Shape shape() {
    return shape;
  }

  /** The displacement of the first packed byte, which is the shape's offset 0. */
  public long start() {
    return start;
  }

  public long size() {
    return shape.size;
  }

  public long lowerBound() {
    return markers == null ? trueLowerBound : markers.lower;
  }

  public long extent() {
    return extent;
  }

  public long trueLowerBound() {
    return trueLowerBound;
  }

  public long trueUpperBound() {
    return trueUpperBound;
  }

  /** The strictest alignment among the elements. */
  public int alignment() {
    return alignment;
  }

  private static int widest(int basics) {
    int widest = 1;
    for (int left = basics; left != 0; left &= left - 1) {
      widest = Math.max(widest, Basic.first(left).width());
    }
    return widest;
  }

  /** The signature of any number of items, or {@link Signatures#NONE} for a mixed type. */
  public int uniformSignature() {
    return uniformSignature;
  }

  /** Whether so many items are one ascending run of bytes, from {@link #start} on. */
  public boolean isContiguous(long count) {
    return dense && (count <= 1 || extent == shape.size);
  }

  /** How this layout picks whole records out of an array of them, if it does. */
  public @Nullable RecordView records() {
    return records;
  }

  /**
   * Visits the runs that hold some packed bytes of items that lie one extent apart, with offsets
   * from the first item's origin. Neighbouring runs may touch, and their basic types mean nothing.
   */
  public void walk(long position, long bytes, Runs runs) {
    shape.untyped().walkRepeated(start, extent, position, bytes, runs);
  }

  /** The number of the basic element that holds a packed byte. */
  public long elementAt(long position) {
    return new Prefix().of(shape, position).elements();
  }

  /** The type of the element that holds a packed byte of the first item. */
  public Basic basicAt(long position) {
    var found = new Basic[1];
    shape.walk(0, position, 1, (_, _, _, basic) -> found[0] = basic);
    return found[0];
  }

  /** A byte that so many items, one extent apart, name twice; null if none is found. */
  public @Nullable Overlap overlap(long count) {
    if (count == 0 || shape.size == 0) {
      return null;
    }
    long items = Math.abs(extent) >= shape.span() ? 1 : count;
    Searched last = searched;
    if (last == null || items > last.count || (items < last.count && last.found != null)) {
      Overlap found = new OverlapSearch().find(Repeat.of(items, extent, shape.untyped()));
      last = new Searched(items, found == null ? null : found.moved(0, start));
      searched = last;
    }
    return last.found;
  }

  /** The packed size of the first so many basic elements of items that follow each other. */
  public long bytesOfElements(long elements) {
    long bytes = 0;
    long left = shape.size == 0 ? 0 : elements;
    Shape item = shape;
    while (left > 0) {
      bytes = addExact(bytes, multiplyExact(left / item.elements, item.size));
      left %= item.elements;
      if (item instanceof Repeat repeat) {
        item = repeat.item;
      } else if (item instanceof Sequence sequence) {
        int i = 0;
        for (; left >= sequence.parts[i].elements; i++) {
          left -= sequence.parts[i].elements;
        }
        bytes = addExact(bytes, sequence.positions[i]);
        item = sequence.parts[i];
      } else {
        return addExact(bytes, left * ((Run) item).basic.size());
      }
    }
    return bytes;
  }
}
