package org.gamelan.datatype;

/** How an array of several dimensions lies in memory. */
public enum ArrayOrder {
  /** The last index varies fastest, as in Java and C ({@code MPI_ORDER_C}). */
  ROW_MAJOR,
  /** The first index varies fastest ({@code MPI_ORDER_FORTRAN}). */
  COLUMN_MAJOR
}
