package org.gamelan.window;

import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.messaging.Ranks;
import org.gamelan.window.access.Bounds;
import org.gamelan.window.core.Target;
import org.jspecify.annotations.Nullable;

/**
 * A window seen as a matrix on each rank, whose rows, columns and blocks are named by coordinates
 * from 0. Each rank may have its own number of rows. Thread-safe.
 *
 * {@snippet :
 * try (var epoch = window.lock(LockType.SHARED, 1)) {
 *   window.matrix().column(1, 3).get(values);   // column 3 of rank 1
 * }
 * }
 */
public final class Matrix {
  /** In place of a number of columns: the length of the target's own rows. */
  static final int OWN_COLUMNS = 0;

  private record Shape(long rows, int columns, int stride, Basic element) {}

  private record Block(Shape shape, Datatype type) {}

  /** A target keeps a datatype that it has seen, so those of recent shapes are used again. */
  private final @Nullable Block[] recent = new Block[16];

  private final Window window;
  private final int givenColumns;

  Matrix(Window window, int columns) {
    this.window = window;
    this.givenColumns = columns;
  }

  /** The number of rows at a rank. */
  public long rows(int rank) {
    return window.ask("matrix", () -> rows(window.core().target(rank)));
  }

  /** The number of columns at a rank. */
  public int columns(int rank) {
    return window.ask("matrix", () -> columns(window.core().target(rank)));
  }

  /** One row of a rank's matrix. */
  public Section row(int rank, long row) {
    return block(rank, row, 0, 1, rank == Ranks.PROC_NULL ? 0 : columns(rank));
  }

  /** One column of a rank's matrix. */
  public Section column(int rank, int column) {
    return block(rank, 0, column, rank == Ranks.PROC_NULL ? 0 : rows(rank), 1);
  }

  /** So many rows and columns of a rank's matrix, from a top left corner. */
  public Section block(int rank, long row, int column, long rows, int columns) {
    if (rank == Ranks.PROC_NULL) {
      return new Section(window, rank, 0, rows, columns, Datatype.BYTE);
    }
    return window.ask(
        "matrix", () -> section(window.core().target(rank), row, column, rows, columns));
  }

  private Section section(Target target, long row, int column, long rows, int columns) {
    Bounds bounds = target.bounds();
    long height = rows(target);
    int width = columns(target);
    if ((row | column | rows | columns) < 0 || rows > height - row || columns > width - column) {
      throw MatrixErrors.outside(bounds.rank(), height, width, row, column, rows, columns);
    }
    long displacement = (row * width + column) * (bounds.element().size() / bounds.unit());
    return new Section(
        window,
        bounds.rank(),
        displacement,
        rows,
        columns,
        type(new Shape(rows, columns, width, bounds.element())));
  }

  private Datatype type(Shape shape) {
    int slot = Math.floorMod(31 * shape.rows() + shape.columns(), recent.length);
    Block block = recent[slot];
    if (block == null || !block.shape().equals(shape)) {
      Datatype element = Datatype.of(shape.element());
      block =
          new Block(shape, element.vector(shape.rows(), shape.columns(), shape.stride()).commit());
      recent[slot] = block;
    }
    return block.type();
  }

  private long rows(Target target) {
    Bounds bounds = target.bounds();
    long rowBytes = (long) columns(target) * bounds.element().size();
    if (bounds.bytes() == 0) {
      return 0;
    } else if (bounds.bytes() < 0 || bounds.element().size() % bounds.unit() != 0) {
      throw MatrixErrors.notElements(bounds);
    } else if (bounds.bytes() % rowBytes != 0) {
      throw MatrixErrors.notWholeRows(bounds, columns(target));
    }
    return bounds.bytes() / rowBytes;
  }

  private int columns(Target target) {
    if (givenColumns == OWN_COLUMNS && target.columns() == 0 && target.bounds().bytes() != 0) {
      throw MatrixErrors.noRows(target.bounds().rank());
    }
    return givenColumns == OWN_COLUMNS ? target.columns() : givenColumns;
  }
}
