package org.gamelan.window;

import static org.gamelan.error.ErrorClass.ARG;
import static org.gamelan.error.ErrorClass.COUNT;
import static org.gamelan.error.ErrorClass.RMA_FLAVOR;
import static org.gamelan.error.ErrorClass.RMA_RANGE;
import static org.gamelan.error.ErrorClass.SIZE;

import org.gamelan.datatype.Data;
import org.gamelan.error.MpiException;
import org.gamelan.window.access.Bounds;

/** What can be wrong with the matrix view of a window. */
final class MatrixErrors {
  private MatrixErrors() {}

  static MpiException badColumns(int columns) {
    return new MpiException(
        ARG, "the number of columns is %d. It must be 1 or more.".formatted(columns));
  }

  static MpiException noRows(int rank) {
    return new MpiException(
        ARG,
        "the window of rank %d is not an array of equally long rows. Give the number of columns: matrix(columns)."
            .formatted(rank));
  }

  static MpiException notElements(Bounds window) {
    return new MpiException(
        RMA_FLAVOR,
        "the window of rank %d is dynamic, or its unit of %d bytes is not one %s. Make it over an array, or a Data of the element type."
            .formatted(window.rank(), window.unit(), window.element()));
  }

  static MpiException notWholeRows(Bounds window, int columns) {
    return new MpiException(
        SIZE,
        "the window of rank %d has %d elements of %s (%d of its memory's %d bytes), which are not whole rows of %d. Check the columns, and the unit of the window's size."
            .formatted(
                window.rank(),
                window.bytes() / window.element().size(),
                window.element(),
                window.bytes(),
                window.capacity(),
                columns));
  }

  static MpiException outside(
      int rank, long height, int width, long row, int column, long rows, int columns) {
    return new MpiException(
        RMA_RANGE,
        "%d x %d elements from row %d, column %d do not lie within the %d x %d matrix of rank %d. Rows and columns count from 0."
            .formatted(rows, columns, row, column, height, width, rank));
  }

  static MpiException wrongSize(long rows, int columns, long bytes, Data values) {
    return new MpiException(
        COUNT,
        "the section has %d x %d elements (%d bytes), but the buffer has %s (%d bytes). Give exactly as many; Data.slice takes part of an array."
            .formatted(rows, columns, bytes, values, values.bytes()));
  }
}
