package mpi;

import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.gamelan.error.MpiException;
import org.gamelan.request.Completion;
import org.gamelan.request.Requests;
import org.jspecify.annotations.Nullable;

/** An operation under way. In an array of requests, null stands for {@code MPI.REQUEST_NULL}. */
public class Request {
  /** Null once a wait or a test has reported its end. */
  private org.gamelan.request.@Nullable Request request;

  /** Null for a send. */
  private @Nullable Shape shape;

  private int room;

  /** Stores a message whose size was not known beforehand, and returns its number of elements. */
  private @Nullable IntSupplier store;

  Request() {}

  final Request sending(org.gamelan.request.Request started) {
    request = started;
    return this;
  }

  final Request receiving(
      org.gamelan.request.Request started, Shape shape, int room, @Nullable IntSupplier store) {
    this.shape = shape;
    this.room = room;
    this.store = store;
    request = started;
    return this;
  }

  private Status complete(org.gamelan.request.Status status) {
    request = null;
    if (shape == null || status.isCancelled()) {
      return new Status(status);
    }
    return store == null
        ? new Status(status, shape, room)
        : new Status(status, shape, room, store.getAsInt());
  }

  /** {@code MPI_Wait}. */
  public Status Wait() throws MPIException {
    try {
      return request == null ? MPI.EMPTY_STATUS : complete(request.await());
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** Null if the operation is not over ({@code MPI_Test}). */
  public @Nullable Status Test() throws MPIException {
    try {
      return request == null || request.peek().isPresent() ? Wait() : null;
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /**
   * The request must still be completed; its status says if it was withdrawn ({@code MPI_Cancel}).
   */
  public void Cancel() throws MPIException {
    try {
      if (request != null) {
        request.cancel();
      }
    } catch (MpiException e) {
      throw Errors.raise(e);
    }
  }

  /** Whether there is nothing left to complete. */
  public boolean Is_null() throws MPIException {
    return request == null || !request.isActive();
  }

  /** mpiJava's way to give a request up. Being empty, it costs the garbage collector nothing. */
  @Override
  @SuppressWarnings({"removal", "Finalize"})
  public void finalize() throws MPIException {}

  /** The status of a null entry is null ({@code MPI_Waitall}). */
  public static @Nullable Status[] Waitall(@Nullable Request[] requests) throws MPIException {
    var statuses = new @Nullable Status[requests.length];
    for (int i = 0; i < requests.length; i++) {
      Request each = requests[i];
      if (each != null) {
        statuses[i] =
            each.request == null ? new Status(org.gamelan.request.Status.EMPTY) : each.Wait();
        statuses[i].index = i;
      }
    }
    return statuses;
  }

  /** Null unless all are over ({@code MPI_Testall}). */
  public static @Nullable Status @Nullable [] Testall(@Nullable Request[] requests)
      throws MPIException {
    return Errors.get(() -> Requests.peekAll(library(requests))).isPresent()
        ? Waitall(requests)
        : null;
  }

  /** The index is {@code MPI.UNDEFINED} if no request is active ({@code MPI_Waitany}). */
  public static Status Waitany(@Nullable Request[] requests) throws MPIException {
    return Errors.get(
        () ->
            Requests.awaitAny(library(requests))
                .map(over -> complete(requests, over))
                .orElseGet(Request::noneActive));
  }

  /** Null if none is over ({@code MPI_Testany}). */
  public static @Nullable Status Testany(@Nullable Request[] requests) throws MPIException {
    return Errors.get(
            () -> Requests.testAny(library(requests)).map(over -> complete(requests, over)))
        .orElse(null);
  }

  /** Empty if no request is active ({@code MPI_Waitsome}). */
  public static Status[] Waitsome(@Nullable Request[] requests) throws MPIException {
    return Errors.get(() -> complete(requests, Requests.awaitSome(library(requests))));
  }

  /** Empty if none is over ({@code MPI_Testsome}). */
  public static Status[] Testsome(@Nullable Request[] requests) throws MPIException {
    return Errors.get(() -> complete(requests, Requests.testSome(library(requests))));
  }

  private static Status noneActive() {
    var status = new Status(org.gamelan.request.Status.EMPTY);
    status.index = Numbers.UNDEFINED;
    return status;
  }

  private static Status[] complete(@Nullable Request[] requests, List<Completion> over) {
    return over.stream().map(each -> complete(requests, each)).toArray(Status[]::new);
  }

  private static Status complete(@Nullable Request[] requests, Completion over) {
    Status status = Objects.requireNonNull(requests[over.index()]).complete(over.status());
    status.index = over.index();
    return status;
  }

  private static org.gamelan.request.@Nullable Request[] library(@Nullable Request[] requests) {
    org.gamelan.request.@Nullable Request[] all =
        new org.gamelan.request.@Nullable Request[requests.length];
    for (int i = 0; i < all.length; i++) {
      Request each = requests[i];
      if (each != null && each.request != null) {
        all[i] = each.request;
      }
    }
    return all;
  }
}
