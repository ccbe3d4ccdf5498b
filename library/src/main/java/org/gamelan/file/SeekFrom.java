package org.gamelan.file;

/** What the offset of a seek counts from. */
public enum SeekFrom {
  /** {@code MPI_SEEK_SET}. */
  START,
  /** {@code MPI_SEEK_CUR}. */
  CURRENT,
  /** {@code MPI_SEEK_END}. */
  END
}
