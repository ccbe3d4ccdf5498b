package org.gamelan.datatype.layout;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** An array of primitive arrays, of any depth, seen as the concatenation of its rows. */
public final class Rows {
  private final Object source;
  private final Basic element;
  private final Object[] rows;

  /** The index of each row's first element, then the total; empty if all are equally long. */
  private final long[] starts;

  private final int width;

  private Rows(Object source, Basic element, Object[] rows) {
    this.source = source;
    this.element = element;
    this.rows = rows;
    width = rows.length == 0 ? 0 : length(rows, 0);
    int equal = 0;
    while (equal < rows.length && length(rows, equal) == width) {
      equal++;
    }
    starts = new long[equal == rows.length ? 0 : rows.length + 1];
    for (int i = 1; i < starts.length; i++) {
      starts[i] = starts[i - 1] + length(rows, i - 1);
    }
  }

  /** Whether an object is an array of arrays of primitives, at any depth. */
  static boolean isRows(Object memory) {
    return memory instanceof Object[] && innermost(memory.getClass()).isPrimitive();
  }

  /** The rows that an array has now; a primitive array counts as one row. */
  public static Rows of(Object array) {
    Basic element = Basic.of(innermost(array.getClass()));
    if (array instanceof Object[][] deep) {
      var rows = new ArrayList<Object>();
      flatten(deep, rows);
      return new Rows(array, element, rows.toArray());
    }
    return new Rows(array, element, array instanceof Object[] rows ? rows : new Object[] {array});
  }

  private static Class<?> innermost(Class<?> type) {
    return type.isArray() ? innermost(type.getComponentType()) : type;
  }

  private static void flatten(Object[] array, List<Object> rows) {
    boolean deeper = array instanceof Object[][];
    for (int i = 0; i < array.length; i++) {
      if (array[i] == null) {
        throw BufferErrors.nullRow(array, i);
      } else if (deeper) {
        flatten((Object[]) array[i], rows);
      } else {
        rows.add(array[i]);
      }
    }
  }

  private static int length(Object[] rows, int i) {
    if (rows[i] == null) {
      throw BufferErrors.nullRow(rows, i);
    }
    return Array.getLength(rows[i]);
  }

  /** The rows as they are now, since a program may exchange rows between calls. */
  public Rows current() {
    if (rows == source && isRectangular()) {
      return this; // reads the program's own array, and checks each row as it goes
    }
    Rows now = of(source);
    if (now.elements() != elements()) {
      throw BufferErrors.rowsChanged();
    }
    return now;
  }

  public Basic element() {
    return element;
  }

  public boolean isRectangular() {
    return starts.length == 0;
  }

  /** The number of rows. */
  public int count() {
    return rows.length;
  }

  /** The number of elements in all rows. */
  public long elements() {
    return start(rows.length);
  }

  /** The index of a row's first element. */
  public long start(int row) {
    return isRectangular() ? (long) row * width : starts[row];
  }

  /** The row that holds an element. */
  public int rowOf(long index) {
    return isRectangular() ? (int) (index / width) : Search.floor(starts, index);
  }

  /** A row, which is checked to have the length that it had. */
  public Object row(int index, int length) {
    Object row = rows[index];
    if (row == null || Array.getLength(row) != length) {
      throw BufferErrors.rowsChanged();
    }
    return row;
  }
}
