package org.gamelan.file;

/** How a file is opened. Give exactly one of the first three. */
public enum FileMode {
  /** {@code MPI_MODE_RDONLY}. */
  READ_ONLY,
  /** {@code MPI_MODE_WRONLY}. */
  WRITE_ONLY,
  /** {@code MPI_MODE_RDWR}. */
  READ_WRITE,
  /**
   * Creates the file if it is missing; one that exists keeps its bytes ({@code MPI_MODE_CREATE}).
   */
  CREATE,
  /** With {@link #CREATE}: fails if the file exists ({@code MPI_MODE_EXCL}). */
  EXCLUSIVE,
  /** {@code MPI_MODE_DELETE_ON_CLOSE}. */
  DELETE_ON_CLOSE,
  /** A promise that nobody else has the file open ({@code MPI_MODE_UNIQUE_OPEN}). */
  UNIQUE_OPEN,
  /** Only the shared pointer is used, and it never goes back ({@code MPI_MODE_SEQUENTIAL}). */
  SEQUENTIAL,
  /** The pointers start at the end of the file ({@code MPI_MODE_APPEND}). */
  APPEND
}
