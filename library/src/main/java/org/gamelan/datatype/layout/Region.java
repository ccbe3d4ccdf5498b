package org.gamelan.datatype.layout;

import org.jspecify.annotations.Nullable;

/**
 * Items of a layout over some storage. The checks here are the only ones that a buffer gets.
 *
 * @param memory what the user gave, for messages
 * @param origin the byte of the storage from which the layout's displacements count
 * @param type the datatype, for messages
 */
public record Region(
    @Nullable Object memory, Storage storage, long origin, long count, Layout layout, Object type) {
  /** Refuses items that the storage cannot hold. */
  public Region {
    check(memory, storage, origin, count, layout, type);
  }

  private static void check(
      @Nullable Object memory,
      Storage storage,
      long origin,
      long count,
      Layout layout,
      Object type) {
    if (storage instanceof Storage.Joined) {
      return;
    } else if (storage instanceof Storage.Flat flat) {
      checkElements(flat.memory(), flat.element(), layout, type);
    } else if (storage instanceof Storage.Matrix matrix) {
      checkElements(memory, matrix.rows().element(), layout, type);
    } else if (storage instanceof Storage.Records records && count > 0 && layout.size() > 0) {
      RecordView view = layout.records();
      if (view == null
          || view.recordClass() != records.array().getClass().getComponentType()
          || !view.isWhole(origin)
          || (count > 1 && !view.isWhole(layout.extent()))) {
        throw BufferErrors.notWholeRecords(records.array(), type);
      }
    }
    checkBounds(memory, storage.capacity(), origin, count, layout, type);
  }

  /** The checks of a region over flat memory from its start, without making one. */
  public static void checkFlat(
      Object memory, Basic element, long count, Layout layout, Object type) {
    checkElements(memory, element, layout, type);
    checkBounds(memory, FlatMemory.capacity(memory) << element.shift(), 0, count, layout, type);
  }

  /** The origin of some items, counted from this region's first, once they are known to fit. */
  public long originOfItems(long first, long items) {
    if (first >= 0 && items >= 0 && items <= count - first) {
      return origin + first * layout.extent();
    }
    if (storage instanceof Storage.Joined) {
      throw BufferErrors.partOfJoined();
    }
    long moved;
    try {
      moved = Math.addExact(origin, Math.multiplyExact(first, layout.extent()));
    } catch (ArithmeticException e) {
      throw BufferErrors.overflow(first, type);
    }
    check(memory, storage, moved, items, layout, type);
    return moved;
  }

  private static void checkElements(
      @Nullable Object memory, Basic element, Layout layout, Object type) {
    if (!holds(element, layout)) {
      int foreign = layout.shape().basics & ~element.holds();
      throw BufferErrors.wrongElements(memory, element, type, foreign);
    }
  }

  /** Whether memory of that element type can hold every element of a layout. */
  public static boolean holds(Basic element, Layout layout) {
    int basics = layout.shape().basics;
    return basics == element.bit() || (basics & ~element.holds()) == 0;
  }

  private static void checkBounds(
      @Nullable Object memory, long capacity, long origin, long count, Layout layout, Object type) {
    if (count < 0) {
      throw BufferErrors.negativeCount(count);
    }
    long low;
    long high;
    try {
      if (Math.multiplyExact(count, layout.size()) == 0) {
        return;
      }
      long last = Math.multiplyExact(count - 1, layout.extent());
      low = Math.addExact(Math.addExact(origin, layout.trueLowerBound()), Math.min(0, last));
      high = Math.addExact(Math.addExact(origin, layout.trueUpperBound()), Math.max(0, last));
    } catch (ArithmeticException e) {
      throw BufferErrors.overflow(count, type);
    }
    if (low < 0 || high > capacity) {
      throw BufferErrors.outOfBounds(memory, capacity, origin, count, type, low, high);
    }
  }
}
