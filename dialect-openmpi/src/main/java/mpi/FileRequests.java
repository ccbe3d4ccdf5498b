package mpi;

import java.nio.Buffer;
import java.util.function.Consumer;
import org.gamelan.file.CollectiveAccesses;
import org.gamelan.file.ParallelFile;
import org.jspecify.annotations.Nullable;

/** The non-blocking and split accesses of a {@link File}. They take arrays too. */
public abstract class FileRequests extends FileBase {
  /** The split collective that has been begun, or the empty string. */
  private volatile String begun = "";

  FileRequests(ParallelFile file) {
    super(file);
  }

  /** {@code MPI_File_iread}. */
  public Request iRead(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Request(ask(f -> f.nonblocking().read(data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iRead(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iRead((Object) buf, count, type);
  }

  /** {@code MPI_File_iwrite}. */
  public Request iWrite(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Request(ask(f -> f.nonblocking().write(data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iWrite(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWrite((Object) buf, count, type);
  }

  /** {@code MPI_File_iread_all}. */
  public Request iReadAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Request(ask(f -> f.nonblocking().readAll(data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iReadAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iReadAll((Object) buf, count, type);
  }

  /** {@code MPI_File_iwrite_all}. */
  public Request iWriteAll(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Request(ask(f -> f.nonblocking().writeAll(data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iWriteAll(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteAll((Object) buf, count, type);
  }

  /** {@code MPI_File_iread_at}. */
  public Request iReadAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Request(ask(f -> f.nonblocking().readAt(offset, data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iReadAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iReadAt(offset, (Object) buf, count, type);
  }

  /** {@code MPI_File_iwrite_at}. */
  public Request iWriteAt(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Request(ask(f -> f.nonblocking().writeAt(offset, data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iWriteAt(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iWriteAt(offset, (Object) buf, count, type);
  }

  /** {@code MPI_File_iread_at_all}. */
  public Request iReadAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Request(ask(f -> f.nonblocking().readAtAll(offset, data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iReadAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iReadAtAll(offset, (Object) buf, count, type);
  }

  /** {@code MPI_File_iwrite_at_all}. */
  public Request iWriteAtAll(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    return new Request(ask(f -> f.nonblocking().writeAtAll(offset, data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iWriteAtAll(long offset, @Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return iWriteAtAll(offset, (Object) buf, count, type);
  }

  /** {@code MPI_File_iread_shared}. */
  public Request iReadShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Request(ask(f -> f.nonblocking().readShared(data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iReadShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iReadShared((Object) buf, count, type);
  }

  /** {@code MPI_File_iwrite_shared}. */
  public Request iWriteShared(@Nullable Object buf, int count, Datatype type) throws MPIException {
    return new Request(ask(f -> f.nonblocking().writeShared(data(buf, count, type))), this);
  }

  /** The signature that Open MPI has. */
  public Request iWriteShared(@Nullable Buffer buf, int count, Datatype type) throws MPIException {
    return iWriteShared((Object) buf, count, type);
  }

  /** {@code MPI_File_read_all_begin}. */
  public void readAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin("readAll", f -> f.readAll(data(buf, count, type)));
  }

  /** {@code MPI_File_read_all_end}. */
  public Status readAllEnd(@Nullable Object buf) throws MPIException {
    return end("readAll");
  }

  /** {@code MPI_File_write_all_begin}. */
  public void writeAllBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin("writeAll", f -> f.writeAll(data(buf, count, type)));
  }

  /** {@code MPI_File_write_all_end}. */
  public Status writeAllEnd(@Nullable Object buf) throws MPIException {
    return end("writeAll");
  }

  /** {@code MPI_File_read_at_all_begin}. */
  public void readAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin("readAtAll", f -> f.readAtAll(offset, data(buf, count, type)));
  }

  /** {@code MPI_File_read_at_all_end}. */
  public Status readAtAllEnd(@Nullable Object buf) throws MPIException {
    return end("readAtAll");
  }

  /** {@code MPI_File_write_at_all_begin}. */
  public void writeAtAllBegin(long offset, @Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin("writeAtAll", f -> f.writeAtAll(offset, data(buf, count, type)));
  }

  /** {@code MPI_File_write_at_all_end}. */
  public Status writeAtAllEnd(@Nullable Object buf) throws MPIException {
    return end("writeAtAll");
  }

  /** {@code MPI_File_read_ordered_begin}. */
  public void readOrderedBegin(@Nullable Object buf, int count, Datatype type) throws MPIException {
    begin("readOrdered", f -> f.readOrdered(data(buf, count, type)));
  }

  /** {@code MPI_File_read_ordered_end}. */
  public Status readOrderedEnd(@Nullable Object buf) throws MPIException {
    return end("readOrdered");
  }

  /** {@code MPI_File_write_ordered_begin}. */
  public void writeOrderedBegin(@Nullable Object buf, int count, Datatype type)
      throws MPIException {
    begin("writeOrdered", f -> f.writeOrdered(data(buf, count, type)));
  }

  /** {@code MPI_File_write_ordered_end}. */
  public Status writeOrderedEnd(@Nullable Object buf) throws MPIException {
    return end("writeOrdered");
  }

  private void begin(String call, Consumer<CollectiveAccesses<Void>> access) throws MPIException {
    run(f -> access.accept(f.begin()));
    begun = call;
  }

  private Status end(String call) throws MPIException {
    if (!begun.equals(call)) {
      throw raise(FileErrors.notBegun(call));
    }
    begun = "";
    return new Status(ask(ParallelFile::end));
  }
}
