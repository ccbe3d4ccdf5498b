package mpi;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.gamelan.Mpi;
import org.gamelan.error.MpiException;
import org.gamelan.request.Completion;
import org.gamelan.request.Requests;
import org.jspecify.annotations.Nullable;

/** An operation under way. In an array of requests, null stands for {@code MPI.REQUEST_NULL}. */
public class Request implements Freeable {
  private static final Completion NONE_ACTIVE =
      new Completion(Mpi.UNDEFINED, org.gamelan.request.Status.EMPTY);

  /** Null once freed. */
  org.gamelan.request.@Nullable Request request;

  /** Whose handler gets the operation's errors. */
  final Handled owner;

  Request(org.gamelan.request.@Nullable Request request, Handled owner) {
    this.request = request;
    this.owner = owner;
  }

  /** The operation goes on ({@code MPI_Request_free}). */
  @Override
  public void free() throws MPIException {
    if (request != null) {
      request.free();
      request = null;
    }
  }

  /** The request must still be completed ({@code MPI_Cancel}). */
  public final void cancel() throws MPIException {
    try {
      if (request != null) {
        request.cancel();
      }
    } catch (MpiException e) {
      throw owner.raise(e);
    }
  }

  /** Whether this has been freed, or has been completed and is not persistent. */
  public final boolean isNull() {
    return request == null || !(request.isActive() || this instanceof Prequest);
  }

  /** {@code MPI_Wait}. */
  public final Status waitStatus() throws MPIException {
    try {
      return new Status(request == null ? org.gamelan.request.Status.EMPTY : request.await());
    } catch (MpiException e) {
      throw owner.raise(e);
    }
  }

  /** {@code MPI_Wait}. */
  public final void waitFor() throws MPIException {
    waitStatus();
  }

  /** Null if the operation is not over ({@code MPI_Test}). */
  public final @Nullable Status testStatus() throws MPIException {
    return poll(true);
  }

  /** {@code MPI_Test}. */
  public final boolean test() throws MPIException {
    return poll(true) != null;
  }

  /** Like {@link #testStatus}, but the request stays active ({@code MPI_Request_get_status}). */
  public final @Nullable Status getStatus() throws MPIException {
    return poll(false);
  }

  private @Nullable Status poll(boolean complete) throws MPIException {
    try {
      return request == null
          ? waitStatus()
          : Status.orNull(complete ? request.test() : request.peek());
    } catch (MpiException e) {
      throw owner.raise(e);
    }
  }

  /** The index is {@code MPI.UNDEFINED} if no request is active ({@code MPI_Waitany}). */
  public static Status waitAnyStatus(@Nullable Request[] requests) throws MPIException {
    return status(complete(requests, Requests::awaitAny).orElse(NONE_ACTIVE));
  }

  /** {@code MPI_Waitany}. */
  public static int waitAny(@Nullable Request[] requests) throws MPIException {
    return waitAnyStatus(requests).getIndex();
  }

  /** Null if some are active and none is over ({@code MPI_Testany}). */
  public static @Nullable Status testAnyStatus(@Nullable Request[] requests) throws MPIException {
    Optional<Completion> first =
        complete(
            requests,
            all -> Requests.anyActive(all) ? Requests.testAny(all) : Optional.of(NONE_ACTIVE));
    return first.map(Request::status).orElse(null);
  }

  /** {@code MPI.UNDEFINED} if none is over ({@code MPI_Testany}). */
  public static int testAny(@Nullable Request[] requests) throws MPIException {
    return complete(requests, Requests::testAny).orElse(NONE_ACTIVE).index();
  }

  /** {@code MPI_Waitall}. */
  public static Status[] waitAllStatus(@Nullable Request[] requests) throws MPIException {
    return statuses(complete(requests, all -> Requests.awaitAll(all)));
  }

  /** {@code MPI_Waitall}. */
  public static void waitAll(@Nullable Request[] requests) throws MPIException {
    complete(requests, all -> Requests.awaitAll(all));
  }

  /** Null unless all are over ({@code MPI_Testall}). */
  public static Status @Nullable [] testAllStatus(@Nullable Request[] requests)
      throws MPIException {
    return complete(requests, Requests::testAll).map(Request::statuses).orElse(null);
  }

  /** {@code MPI_Testall}. */
  public static boolean testAll(@Nullable Request[] requests) throws MPIException {
    return complete(requests, Requests::testAll).isPresent();
  }

  /** Null if no request is active ({@code MPI_Waitsome}). */
  public static Status @Nullable [] waitSomeStatus(@Nullable Request[] requests)
      throws MPIException {
    return some(requests, true);
  }

  /** Null if no request is active ({@code MPI_Waitsome}). */
  public static int @Nullable [] waitSome(@Nullable Request[] requests) throws MPIException {
    return indices(some(requests, true));
  }

  /** Null if no request is active, and empty if none is over ({@code MPI_Testsome}). */
  public static Status @Nullable [] testSomeStatus(@Nullable Request[] requests)
      throws MPIException {
    return some(requests, false);
  }

  /** Null if no request is active, and empty if none is over ({@code MPI_Testsome}). */
  public static int @Nullable [] testSome(@Nullable Request[] requests) throws MPIException {
    return indices(some(requests, false));
  }

  private static Status @Nullable [] some(@Nullable Request[] requests, boolean wait)
      throws MPIException {
    if (!complete(requests, Requests::anyActive)) {
      return null;
    }
    List<Completion> over = complete(requests, wait ? Requests::awaitSome : Requests::testSome);
    return over.stream().map(Request::status).toArray(Status[]::new);
  }

  private static <T> T complete(
      @Nullable Request[] requests, Function<org.gamelan.request.@Nullable Request[], T> call)
      throws MPIException {
    org.gamelan.request.@Nullable Request[] all = new org.gamelan.request.Request[requests.length];
    for (int i = 0; i < all.length; i++) {
      Request each = requests[i];
      all[i] = each == null ? null : each.request;
    }
    try {
      return call.apply(all);
    } catch (MpiException e) {
      throw ownerOfFailure(requests).raise(e);
    }
  }

  private static Handled ownerOfFailure(@Nullable Request[] requests) {
    Handled owner = MPI.COMM_WORLD;
    for (Request each : requests) {
      if (each != null && each.request != null) {
        owner = each.owner;
        if (each.request.lastStatus().error().isPresent()) {
          break;
        }
      }
    }
    return owner;
  }

  private static Status status(Completion completion) {
    return new Status(completion.status(), completion.index());
  }

  private static Status[] statuses(List<org.gamelan.request.Status> all) {
    var statuses = new Status[all.size()];
    Arrays.setAll(statuses, i -> new Status(all.get(i), i));
    return statuses;
  }

  private static int @Nullable [] indices(Status @Nullable [] statuses) {
    return statuses == null ? null : Arrays.stream(statuses).mapToInt(Status::getIndex).toArray();
  }
}
