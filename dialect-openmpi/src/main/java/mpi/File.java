package mpi;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gamelan.communicator.Communicator;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.file.FileDefaults;
import org.gamelan.file.FileMode;
import org.gamelan.file.ParallelFile;
import org.gamelan.file.SeekFrom;
import org.jspecify.annotations.Nullable;

/**
 * A file that the ranks of a communicator open together. Its errors are thrown unless a handler is
 * set.
 */
public final class File extends FileRequests {
  private static final Map<FileMode, Integer> MODES =
      Map.of(
          FileMode.CREATE, MPI.MODE_CREATE,
          FileMode.READ_ONLY, MPI.MODE_RDONLY,
          FileMode.WRITE_ONLY, MPI.MODE_WRONLY,
          FileMode.READ_WRITE, MPI.MODE_RDWR,
          FileMode.DELETE_ON_CLOSE, MPI.MODE_DELETE_ON_CLOSE,
          FileMode.UNIQUE_OPEN, MPI.MODE_UNIQUE_OPEN,
          FileMode.EXCLUSIVE, MPI.MODE_EXCL,
          FileMode.APPEND, MPI.MODE_APPEND,
          FileMode.SEQUENTIAL, MPI.MODE_SEQUENTIAL);

  /** The C libraries take these before a name, as its kind of file system. */
  private static final String PREFIX = "^(ufs|nfs|lustre|gpfs|pvfs2):";

  private volatile FileView view = new FileView(0, MPI.BYTE, MPI.BYTE, "native");

  /** {@code MPI_File_open}. */
  public File(Comm comm, String filename, int amode) throws MPIException {
    this(comm, filename, amode, null);
  }

  /** {@code MPI_File_open}. */
  public File(Comm comm, String filename, int amode, @Nullable Info info) throws MPIException {
    super(open(comm.get(c -> c), filename, amode, info));
  }

  private static ParallelFile open(
      Communicator ranks, String filename, int amode, @Nullable Info info) throws MPIException {
    try {
      return ParallelFile.open(ranks, path(filename), modes(amode), Info.library(info));
    } catch (MpiException e) {
      throw Errors.raise(e, Errhandler.RETURN);
    }
  }

  private static Path path(@Nullable String filename) {
    if (filename == null) {
      throw DialectErrors.missing(ErrorClass.BAD_FILE, "file name");
    }
    try {
      return Path.of(filename.replaceFirst(PREFIX, ""));
    } catch (InvalidPathException e) {
      throw FileErrors.name(e);
    }
  }

  private static List<FileMode> modes(int amode) {
    var modes = new ArrayList<FileMode>();
    MODES.forEach(
        (mode, bit) -> {
          if ((amode & bit) != 0) {
            modes.add(mode);
          }
        });
    if (modes.size() != Integer.bitCount(amode)) {
      throw FileErrors.mode(amode);
    }
    return modes;
  }

  /** {@code MPI_File_close}. */
  public void close() throws MPIException {
    run(ParallelFile::close);
  }

  /** {@code MPI_File_delete}. */
  public static void delete(String filename) throws MPIException {
    delete(filename, null);
  }

  /** No hint bears on it ({@code MPI_File_delete}). */
  public static void delete(String filename, @Nullable Info info) throws MPIException {
    try {
      FileDefaults.of(MPI.COMM_SELF.library()).delete(path(filename));
    } catch (MpiException e) {
      throw Errors.raise(e, Errhandler.RETURN);
    }
  }

  /** {@code MPI_File_set_size}. */
  public void setSize(long size) throws MPIException {
    run(f -> f.setSize(size));
  }

  /** {@code MPI_File_preallocate}. */
  public void preallocate(long size) throws MPIException {
    run(f -> f.preallocate(size));
  }

  /** In bytes ({@code MPI_File_get_size}). */
  public long getSize() throws MPIException {
    return ask(ParallelFile::size);
  }

  /** {@code MPI_File_get_group}. */
  public Group getGroup() throws MPIException {
    return new Group(ask(ParallelFile::group));
  }

  /** {@code MPI_File_get_amode}. */
  public int getAMode() throws MPIException {
    return ask(ParallelFile::modes).stream().mapToInt(mode -> MODES.getOrDefault(mode, 0)).sum();
  }

  /** {@code MPI_File_set_info}. */
  public void setInfo(Info info) throws MPIException {
    run(f -> f.setHints(Info.library(info)));
  }

  /** {@code MPI_File_get_info}. */
  public Info getInfo() throws MPIException {
    return new Info(ask(ParallelFile::hints));
  }

  /** The displacement is in bytes ({@code MPI_File_set_view}). */
  public void setView(long disp, Datatype etype, Datatype filetype, String datarep)
      throws MPIException {
    setView(disp, etype, filetype, datarep, null);
  }

  /** The displacement is in bytes ({@code MPI_File_set_view}). */
  public void setView(
      long disp, Datatype etype, Datatype filetype, String datarep, @Nullable Info info)
      throws MPIException {
    long displacement = disp == MPI.DISPLACEMENT_CURRENT ? org.gamelan.file.FileView.CURRENT : disp;
    run(
        f -> {
          f.setView(
              new org.gamelan.file.FileView(
                  displacement, Datatype.library(etype), Datatype.library(filetype), datarep),
              Info.library(info));
          view = new FileView(f.view().displacement(), etype, filetype, datarep);
        });
  }

  /** Its types are the very objects that were given ({@code MPI_File_get_view}). */
  public FileView getView() {
    return view;
  }

  /** {@code MPI_File_seek}. */
  public void seek(long offset, int whence) throws MPIException {
    run(f -> f.seek(offset, origin(whence)));
  }

  /** {@code MPI_File_seek_shared}. */
  public void seekShared(long offset, int whence) throws MPIException {
    run(f -> f.seekShared(offset, origin(whence)));
  }

  private static SeekFrom origin(int whence) {
    if (whence == MPI.SEEK_SET) {
      return SeekFrom.START;
    } else if (whence != MPI.SEEK_CUR && whence != MPI.SEEK_END) {
      throw FileErrors.whence(whence);
    }
    return whence == MPI.SEEK_CUR ? SeekFrom.CURRENT : SeekFrom.END;
  }

  /** {@code MPI_File_get_position}. */
  public long getPosition() throws MPIException {
    return ask(ParallelFile::position);
  }

  /** {@code MPI_File_get_position_shared}. */
  public long getPositionShared() throws MPIException {
    return ask(ParallelFile::sharedPosition);
  }

  /** {@code MPI_File_get_byte_offset}. */
  public long getByteOffset(long offset) throws MPIException {
    return ask(f -> f.byteOffset(offset));
  }

  /** In the elements that the type is built from ({@code MPI_File_get_type_extent}). */
  public int getTypeExtent(Datatype type) throws MPIException {
    return ask(f -> Numbers.exact(f.extent(Datatype.library(type)) / type.element.bytes));
  }

  /** {@code MPI_File_set_atomicity}. */
  public void setAtomicity(boolean atomicity) throws MPIException {
    run(f -> f.setAtomic(atomicity));
  }

  /** {@code MPI_File_get_atomicity}. */
  public boolean getAtomicity() throws MPIException {
    return ask(ParallelFile::isAtomic);
  }

  /** {@code MPI_File_sync}. */
  public void sync() throws MPIException {
    run(ParallelFile::sync);
  }

  /** {@code MPI_File_set_errhandler}. */
  public void setErrhandler(Errhandler errhandler) throws MPIException {
    run(_ -> handler = Objects.requireNonNull(errhandler, "errhandler"));
  }

  /** {@code MPI_File_get_errhandler}. */
  public Errhandler getErrhandler() throws MPIException {
    return ask(_ -> handler);
  }

  /**
   * Ends the job, unless the handler is {@code ERRORS_RETURN} ({@code MPI_File_call_errhandler}).
   */
  public void callErrhandler(int errorCode) throws MPIException {
    if (getErrhandler() != Errhandler.RETURN) {
      throw raise(DialectErrors.raisedByProgram(errorCode));
    }
  }
}
