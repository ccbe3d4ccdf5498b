package mpi;

import java.util.function.Consumer;
import java.util.function.Function;
import org.gamelan.error.MpiException;
import org.gamelan.file.ParallelFile;
import org.jspecify.annotations.Nullable;

/**
 * The state and the blocking accesses of a {@link File}. Public only so that reflection can reach
 * them.
 */
public abstract class FileBase extends Handled {
  private final ParallelFile file;

  FileBase(ParallelFile file) {
    this.file = file;
    handler = Errhandler.RETURN;
  }

  /** {@code MPI_File_read}. */
  public Status read(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.read(data(buf, count, type))));
  }

  /** {@code MPI_File_write}. */
  public Status write(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.write(data(buf, count, type))));
  }

  /** {@code MPI_File_read_all}. */
  public Status readAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.readAll(data(buf, count, type))));
  }

  /** {@code MPI_File_write_all}. */
  public Status writeAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.writeAll(data(buf, count, type))));
  }

  /** {@code MPI_File_read_at}. */
  public Status readAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Status(ask(f -> f.readAt(offset, data(buf, count, type))));
  }

  /** {@code MPI_File_write_at}. */
  public Status writeAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Status(ask(f -> f.writeAt(offset, data(buf, count, type))));
  }

  /** {@code MPI_File_read_at_all}. */
  public Status readAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Status(ask(f -> f.readAtAll(offset, data(buf, count, type))));
  }

  /** {@code MPI_File_write_at_all}. */
  public Status writeAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Status(ask(f -> f.writeAtAll(offset, data(buf, count, type))));
  }

  /** {@code MPI_File_read_shared}. */
  public Status readShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.readShared(data(buf, count, type))));
  }

  /** {@code MPI_File_write_shared}. */
  public Status writeShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.writeShared(data(buf, count, type))));
  }

  /** {@code MPI_File_read_ordered}. */
  public Status readOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.readOrdered(data(buf, count, type))));
  }

  /** {@code MPI_File_write_ordered}. */
  public Status writeOrdered(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Status(ask(f -> f.writeOrdered(data(buf, count, type))));
  }

  /**
   * A bad buffer is given to the library as its error, so that a collective call fails on all
   * ranks.
   */
  static Object data(@Nullable Object buffer, int count, Datatype type) {
    try {
      return Buffers.data(buffer, count, type);
    } catch (MpiException e) {
      return e;
    }
  }

  final void run(Consumer<ParallelFile> call) throws MPIException {
    try {
      call.accept(library());
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  final <T> T ask(Function<ParallelFile, T> call) throws MPIException {
    try {
      return call.apply(library());
    } catch (MpiException e) {
      throw raise(e);
    }
  }

  private ParallelFile library() {
    if (!World.LIFETIME.isRunning()) {
      throw World.LIFETIME.notRunning();
    } else if (file.isClosed()) {
      throw FileErrors.closed(file.path());
    }
    return file;
  }
}
