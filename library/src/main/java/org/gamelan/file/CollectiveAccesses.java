package org.gamelan.file;

import org.gamelan.file.core.Form;
import org.jspecify.annotations.Nullable;

/**
 * The reads and writes that all ranks of a file make together, which lets the library join their
 * pieces. If one rank fails, all do. A buffer is any memory that a message can have; null is none.
 *
 * @param <R> what a call returns: a status, a request, or nothing for the start of a split call
 */
public interface CollectiveAccesses<R> {
  /**
   * What all the calls come down to.
   *
   * @hidden
   */
  @SuppressWarnings("exports")
  R access(Form form, long offset, @Nullable Object buffer);

  /** Reads at this rank's pointer, and moves it on ({@code MPI_File_read_all}). */
  default R readAll(@Nullable Object buffer) {
    return access(Form.READ_ALL, 0, buffer);
  }

  /** Writes at this rank's pointer, and moves it on ({@code MPI_File_write_all}). */
  default R writeAll(@Nullable Object buffer) {
    return access(Form.WRITE_ALL, 0, buffer);
  }

  /** Reads at an offset, in etypes of the view ({@code MPI_File_read_at_all}). */
  default R readAtAll(long offset, @Nullable Object buffer) {
    return access(Form.READ_AT_ALL, offset, buffer);
  }

  /** Writes at an offset, in etypes of the view ({@code MPI_File_write_at_all}). */
  default R writeAtAll(long offset, @Nullable Object buffer) {
    return access(Form.WRITE_AT_ALL, offset, buffer);
  }

  /** Reads at the shared pointer, in the order of the ranks ({@code MPI_File_read_ordered}). */
  default R readOrdered(@Nullable Object buffer) {
    return access(Form.READ_ORDERED, 0, buffer);
  }

  /** Writes at the shared pointer, in the order of the ranks ({@code MPI_File_write_ordered}). */
  default R writeOrdered(@Nullable Object buffer) {
    return access(Form.WRITE_ORDERED, 0, buffer);
  }
}
