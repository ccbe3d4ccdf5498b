package org.gamelan.file;

import org.gamelan.file.core.Form;
import org.jspecify.annotations.Nullable;

/**
 * All reads and writes: the collective ones, and these, which a rank makes alone. A read that
 * reaches the end of the file succeeds, and its status has the count.
 *
 * @param <R> what a call returns: a status or a request
 */
public interface FileAccesses<R> extends CollectiveAccesses<R> {
  /** Reads at this rank's pointer, and moves it on ({@code MPI_File_read}). */
  default R read(@Nullable Object buffer) {
    return access(Form.READ, 0, buffer);
  }

  /** Writes at this rank's pointer, and moves it on ({@code MPI_File_write}). */
  default R write(@Nullable Object buffer) {
    return access(Form.WRITE, 0, buffer);
  }

  /** Reads at an offset, in etypes of the view ({@code MPI_File_read_at}). */
  default R readAt(long offset, @Nullable Object buffer) {
    return access(Form.READ_AT, offset, buffer);
  }

  /** Writes at an offset, in etypes of the view ({@code MPI_File_write_at}). */
  default R writeAt(long offset, @Nullable Object buffer) {
    return access(Form.WRITE_AT, offset, buffer);
  }

  /** Reads at the pointer that all ranks share, and moves it on ({@code MPI_File_read_shared}). */
  default R readShared(@Nullable Object buffer) {
    return access(Form.READ_SHARED, 0, buffer);
  }

  /**
   * Writes at the pointer that all ranks share, and moves it on ({@code MPI_File_write_shared}).
   */
  default R writeShared(@Nullable Object buffer) {
    return access(Form.WRITE_SHARED, 0, buffer);
  }
}
