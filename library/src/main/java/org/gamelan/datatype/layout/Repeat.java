package org.gamelan.datatype.layout;

import static java.lang.Math.addExact;
import static java.lang.Math.multiplyExact;

/** Two or more copies of a shape, a constant stride apart. */
final class Repeat extends Shape {
  final long count;
  final long stride;
  final Shape item;

  private Repeat(long count, long stride, Shape item, long last) {
    super(
        new Prefix().add(item, count),
        multiplyExact(count, item.size),
        addExact(item.low, Math.min(0, last)),
        addExact(item.high, Math.max(0, last)),
        item.depth + 1);
    this.count = count;
    this.stride = stride;
    this.item = item;
  }

  /** The simplest shape for one or more copies of an item that is not empty. */
  static Shape of(long count, long stride, Shape item) {
    if (count == 1) {
      return item;
    }
    if (item instanceof Run run && stride == run.size) {
      return new Run(run.basic, multiplyExact(count, run.size));
    }
    if (item instanceof Repeat inner && inner.continuesAt(stride)) {
      return of(multiplyExact(count, inner.count), inner.stride, inner.item);
    }
    return new Repeat(count, stride, item, multiplyExact(count - 1, stride));
  }

  private boolean continuesAt(long offset) {
    return offset % count == 0 && offset / count == stride;
  }

  @Override
  Shape mergeBytes() {
    return of(count, stride, item.asBytes());
  }

  @Override
  public void walk(long offset, long skip, long bytes, Runs runs) {
    item.walkRepeated(offset, stride, skip, bytes, runs);
  }
}
