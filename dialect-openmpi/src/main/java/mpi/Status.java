package mpi;

import java.util.Optional;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** What was received, or how an operation ended. */
public final class Status {
  private org.gamelan.request.Status status;
  private final int index;

  Status(org.gamelan.request.Status status) {
    this(status, 0);
  }

  Status(org.gamelan.request.Status status, int index) {
    this.status = status;
    this.index = index;
  }

  static @Nullable Status orNull(Optional<org.gamelan.request.Status> status) {
    return status.isPresent() ? new Status(status.get()) : null;
  }

  /** {@code MPI.UNDEFINED} if the last item is partial ({@code MPI_Get_count}). */
  public int getCount(Datatype datatype) throws MPIException {
    try {
      return Numbers.orUndefined(status.count(Datatype.library(datatype)));
    } catch (MpiException e) {
      throw Errors.raise(e, Errors.unattachedHandler());
    }
  }

  /** {@code MPI_Get_elements}. */
  public int getElements(Datatype datatype) throws MPIException {
    return Numbers.orUndefined(getElementsX(datatype).getCount());
  }

  /** {@code MPI_Get_elements_x}. */
  public Count getElementsX(Datatype datatype) throws MPIException {
    return Errors.get(() -> new Count(status.elements(Datatype.library(datatype))));
  }

  /** {@code MPI_Status_set_elements}. */
  public void setElements(Datatype datatype, int count) throws MPIException {
    setElementsX(datatype, new Count(count));
  }

  /** {@code MPI_Status_set_elements_x}. */
  public void setElementsX(Datatype datatype, Count count) throws MPIException {
    status = Errors.get(() -> status.withElements(Datatype.library(datatype), count.getCount()));
  }

  /** {@code MPI_Test_cancelled}. */
  public boolean isCancelled() throws MPIException {
    return status.isCancelled();
  }

  /** {@code MPI_Status_set_cancelled}. */
  public void setCancelled(boolean flag) throws MPIException {
    status = status.withCancelled(flag);
  }

  /** The sender's rank. */
  public int getSource() {
    return Numbers.rankFromLibrary(status.source());
  }

  /** The message's tag. */
  public int getTag() {
    return Numbers.tagFromLibrary(status.tag());
  }

  /** The class of the operation's error, or {@code MPI.SUCCESS}. */
  public int getError() {
    return status.error().map(error -> ErrorCodes.of(error.errorClass())).orElse(MPI.SUCCESS);
  }

  /** The request's place in the array that was given to a wait or a test. */
  public int getIndex() {
    return index;
  }
}
