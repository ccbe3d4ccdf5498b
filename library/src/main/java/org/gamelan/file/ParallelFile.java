package org.gamelan.file;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.gamelan.communicator.Communicator;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.file.core.Core;
import org.gamelan.file.core.Form;
import org.gamelan.file.core.Opening;
import org.gamelan.group.Group;
import org.gamelan.info.Info;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator have opened together ({@code MPI_File}). Thread-safe,
 * though its ranks must make their collective calls in one order. An interrupt neither ends a
 * blocking call nor closes the file.
 *
 * {@snippet :
 * try (var file = ParallelFile.open(world, path, FileMode.CREATE, FileMode.WRITE_ONLY)) {
 *   file.writeOrdered(new double[] {world.rank()});
 * }
 * }
 */
public final class ParallelFile implements FileAccesses<Status>, ErrorSource, AutoCloseable {
  private final Core core;
  private final Reporter reporter;
  private volatile ErrorHandler errorHandler;

  ParallelFile(Core core, ErrorHandler errorHandler) {
    this.core = core;
    this.errorHandler = errorHandler;
    this.reporter = new Reporter(core.team().endpoint(), this);
  }

  /** Opens one file on all ranks, which give the same modes ({@code MPI_File_open}). */
  public static ParallelFile open(Communicator communicator, Path path, FileMode... modes) {
    return open(communicator, path, modes == null ? null : Arrays.asList(modes), Info.NONE);
  }

  /** Like {@link #open(Communicator, Path, FileMode...)}, with hints that all ranks give alike. */
  public static ParallelFile open(
      Communicator communicator, Path path, @Nullable Collection<FileMode> modes, Info hints) {
    FileDefaults defaults = FileDefaults.of(communicator);
    Core core =
        defaults.reporter.ask(
            "ParallelFile.open", () -> Opening.open(communicator, path, modes, hints));
    return new ParallelFile(core, defaults.errorHandler());
  }

  /**
   * The form of each read and write that returns a request ({@code MPI_File_iread} and so on).
   * Another thread does the work meanwhile. A pointer moves when the call is made.
   */
  public FileAccesses<Request> nonblocking() {
    return (form, offset, buffer) ->
        reporter.ask(form.call(), () -> core.transfers().start(reporter, form, offset, buffer));
  }

  /**
   * The form of each collective read and write that only begins it ({@code MPI_File_read_all_begin}
   * and so on). {@link #end} must follow before the next collective call on this file.
   */
  @SuppressWarnings("NullAway") // Null is the only value of Void.
  public CollectiveAccesses<Void> begin() {
    return (form, offset, buffer) -> {
      reporter.run(form.call(), () -> core.begin(reporter, form, offset, buffer));
      return null;
    };
  }

  /** Waits for what {@link #begin} has begun ({@code MPI_File_read_all_end} and so on). */
  public Status end() {
    return ask("end", core::end).await();
  }

  /**
   * Collective: changes what this rank sees of the file, and zeroes both pointers ({@code
   * MPI_File_set_view}). All ranks give one representation, and etypes of one size.
   */
  public void setView(FileView view) {
    setView(view, Info.NONE);
  }

  /** Like {@link #setView(FileView)}, and changes hints. */
  public void setView(FileView view, Info hints) {
    collectively("setView", () -> core.setView(view, hints));
  }

  /** The view in force. Its derived types are new handles ({@code MPI_File_get_view}). */
  public FileView view() {
    return ask("view", () -> core.view().describe());
  }

  /** Moves this rank's pointer, by etypes of the view ({@code MPI_File_seek}). */
  public void seek(long offset, SeekFrom from) {
    reporter.run(
        "seek",
        () -> {
          core.checkOpen();
          core.seek(offset, from);
        });
  }

  /** This rank's pointer, in etypes of the view ({@code MPI_File_get_position}). */
  public long position() {
    return ask("position", core::position);
  }

  /** Collective, with equal arguments: moves the shared pointer ({@code MPI_File_seek_shared}). */
  public void seekShared(long offset, SeekFrom from) {
    collectively("seekShared", () -> core.seekShared(offset, from));
  }

  /** The shared pointer, in etypes of the view ({@code MPI_File_get_position_shared}). */
  public long sharedPosition() {
    return ask("sharedPosition", core::sharedPosition);
  }

  /** The byte of the file at an offset of the view ({@code MPI_File_get_byte_offset}). */
  public long byteOffset(long offset) {
    return ask("byteOffset", () -> core.view().byteOffset(offset));
  }

  /** A type's extent in the view's representation ({@code MPI_File_get_type_extent}). */
  public long extent(Datatype type) {
    return ask("extent", () -> core.view().extent(type));
  }

  /** The length of the file in bytes ({@code MPI_File_get_size}). */
  public long size() {
    return ask("size", core::size);
  }

  /** Collective: cuts the file short, or lengthens it ({@code MPI_File_set_size}). */
  public void setSize(long bytes) {
    collectively("setSize", () -> core.setSize(bytes));
  }

  /** Collective: takes room on the disk for the first bytes ({@code MPI_File_preallocate}). */
  public void preallocate(long bytes) {
    collectively("preallocate", () -> core.preallocate(bytes));
  }

  /**
   * Collective: puts every rank's writes on the device, and shows them to this rank ({@code
   * MPI_File_sync}).
   */
  public void sync() {
    collectively("sync", core::sync);
  }

  /**
   * Collective: sets whether each read and write is indivisible, and seen at once by all ranks
   * ({@code MPI_File_set_atomicity}).
   */
  public void setAtomic(boolean atomic) {
    collectively("setAtomic", () -> core.setAtomic(atomic));
  }

  /** {@code MPI_File_get_atomicity}. */
  public boolean isAtomic() {
    return ask("isAtomic", core::isAtomic);
  }

  /** A copy of the hints in force ({@code MPI_File_get_info}). */
  public Info hints() {
    return ask("hints", core::hints);
  }

  /** Collective: changes the given hints ({@code MPI_File_set_info}). */
  public void setHints(Info changes) {
    collectively("setHints", () -> core.setHints(changes));
  }

  /** How the file was opened ({@code MPI_File_get_amode}). */
  public Set<FileMode> modes() {
    return core.modes();
  }

  /** The ranks that opened it ({@code MPI_File_get_group}). */
  public Group group() {
    return core.team().group();
  }

  /** The name that this rank opened it by. */
  public Path path() {
    return core.path();
  }

  @Override
  public ErrorHandler errorHandler() {
    return errorHandler;
  }

  @Override
  public void setErrorHandler(ErrorHandler handler) {
    errorHandler = Objects.requireNonNull(handler, "handler");
  }

  @Override
  public void abort(int status, String reason) {
    core.team().abort(status, reason);
  }

  /** Whether the file has been closed. */
  public boolean isClosed() {
    return core.isClosed();
  }

  /**
   * Collective: ends the calls under way, puts what was written on the device, and closes the file
   * ({@code MPI_File_close}). It is closed even if this throws. A second call does nothing.
   */
  @Override
  public void close() {
    reporter.run("close", core::close);
  }

  @Override
  @SuppressWarnings("exports")
  public Status access(Form form, long offset, @Nullable Object buffer) {
    return reporter.ask(form.call(), () -> core.transfers().run(form, offset, buffer));
  }

  @Override
  public String toString() {
    return core.path().toString();
  }

  private <T> T ask(String call, Supplier<T> question) {
    return reporter.ask(
        call,
        () -> {
          core.checkOpen();
          return question.get();
        });
  }

  private void collectively(String call, Runnable steps) {
    ask(
        call,
        () ->
            core.collectively(
                () -> {
                  steps.run();
                  return this;
                }));
  }
}
