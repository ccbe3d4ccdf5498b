package org.gamelan.file;

import java.nio.file.Path;
import java.util.Objects;
import org.gamelan.communicator.Communicator;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.error.ErrorHandler;
import org.gamelan.error.ErrorSource;
import org.gamelan.file.core.FileErrors;
import org.gamelan.file.core.Storage;
import org.gamelan.file.view.Representations;

/**
 * What all files of one rank have in common ({@code MPI_FILE_NULL}). Its error handler gets the
 * errors of opening and deleting, and is the one that a new file starts with.
 */
public final class FileDefaults implements ErrorSource {
  final Reporter reporter;
  private final LocalRank local;
  private volatile ErrorHandler errorHandler = ErrorHandler.THROW;

  private FileDefaults(Endpoint endpoint) {
    local = endpoint.local();
    reporter = new Reporter(endpoint, this);
  }

  /** Those of the rank that a communicator belongs to. */
  public static FileDefaults of(Communicator communicator) {
    if (communicator == null) {
      throw FileErrors.noCommunicator();
    }
    Endpoint endpoint = communicator.endpoint();
    return endpoint.local().shared(FileDefaults.class, () -> new FileDefaults(endpoint));
  }

  /** Lets this rank's views name a representation of its own ({@code MPI_Register_datarep}). */
  public void registerRepresentation(String name, Conversion conversion) {
    reporter.run(
        "registerRepresentation", () -> Representations.of(local).register(name, conversion));
  }

  /** Deletes a file. One rank calls it ({@code MPI_File_delete}). */
  public void delete(Path path) {
    reporter.run("delete", () -> Storage.delete(path));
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
    local.abort(status, reason);
  }
}
