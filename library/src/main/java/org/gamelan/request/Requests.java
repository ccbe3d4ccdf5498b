package org.gamelan.request;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Task;
import org.jspecify.annotations.Nullable;

/**
 * Completes several requests at once. Nulls and inactive requests are passed over. Where more than
 * one can end in a call, a failure is thrown as {@code ERR_IN_STATUS} once they have all been
 * completed, and {@link Request#lastStatus} tells which failed.
 */
public final class Requests {
  private Requests() {}

  /** Starts each ({@code MPI_Startall}). */
  public static void startAll(@Nullable PersistentRequest... requests) {
    for (PersistentRequest request : requests) {
      if (request != null) {
        request.start();
      }
    }
  }

  /** Whether any is active. If none is, the "any" and "some" calls return nothing at once. */
  public static boolean anyActive(@Nullable Request... requests) {
    return firstActive(requests) != null;
  }

  /** Waits for all, and returns their statuses in order ({@code MPI_Waitall}). */
  public static List<Status> awaitAll(@Nullable Request... requests) {
    Request active = firstActive(requests);
    if (active != null) {
      try (var span = active.beginWait("awaitAll")) {
        for (Request request : requests) {
          if (request != null) {
            request.waitUntilDone();
            request.showTo(span);
          }
        }
      }
    }
    return collectAll(requests);
  }

  private static List<Status> collectAll(@Nullable Request[] requests) {
    var statuses = new ArrayList<Status>(requests.length);
    var failures = new Failures();
    for (int i = 0; i < requests.length; i++) {
      Request request = requests[i];
      statuses.add(request == null ? Status.EMPTY : failures.collect(request, i));
    }
    failures.throwIfAny("awaitAll");
    return statuses;
  }

  /** Waits for all of a list, such as one filled in a loop ({@code MPI_Waitall}). */
  public static List<Status> awaitAll(List<? extends @Nullable Request> requests) {
    return awaitAll(requests.toArray(new Request[0]));
  }

  /** Waits for one ({@code MPI_Waitany}). */
  public static Optional<Completion> awaitAny(@Nullable Request... requests) {
    return first(requests, waitForOne(requests, "awaitAny", 1), true);
  }

  /** Waits for at least one, and completes all that are over ({@code MPI_Waitsome}). */
  public static List<Completion> awaitSome(@Nullable Request... requests) {
    waitForOne(requests, "awaitSome", requests.length);
    return some(requests, true, "awaitSome");
  }

  /** Completes all if all are over, and otherwise none ({@code MPI_Testall}). */
  public static Optional<List<Status>> testAll(@Nullable Request... requests) {
    return pollAll(requests) ? Optional.of(collectAll(requests)) : Optional.empty();
  }

  /** Completes one that is over, if there is one ({@code MPI_Testany}). */
  public static Optional<Completion> testAny(@Nullable Request... requests) {
    pollAll(requests);
    return first(requests, 0, true);
  }

  /** Completes all that are over ({@code MPI_Testsome}). */
  public static List<Completion> testSome(@Nullable Request... requests) {
    pollAll(requests);
    return some(requests, true, "testSome");
  }

  /** Like {@link #testAll}, but the requests stay active ({@code MPI_Request_get_status_all}). */
  public static Optional<List<Status>> peekAll(@Nullable Request... requests) {
    if (!pollAll(requests)) {
      return Optional.empty();
    }
    var statuses = new ArrayList<Status>(requests.length);
    for (Request request : requests) {
      statuses.add(request == null ? Status.EMPTY : request.look());
    }
    return Optional.of(statuses);
  }

  /** Like {@link #testAny}, but the requests stay active ({@code MPI_Request_get_status_any}). */
  public static Optional<Completion> peekAny(@Nullable Request... requests) {
    pollAll(requests);
    return first(requests, 0, false);
  }

  /** Like {@link #testSome}, but the requests stay active ({@code MPI_Request_get_status_some}). */
  public static List<Completion> peekSome(@Nullable Request... requests) {
    pollAll(requests);
    return some(requests, false, "peekSome");
  }

  private static Optional<Completion> first(
      @Nullable Request[] requests, int from, boolean complete) {
    for (int i = from; i < requests.length; i++) {
      Request request = requests[i];
      if (request != null && isOver(request)) {
        return Optional.of(
            new Completion(i, complete ? request.checked(request.collect()) : request.look()));
      }
    }
    return Optional.empty();
  }

  private static List<Completion> some(
      @Nullable Request[] requests, boolean complete, String call) {
    var completions = new ArrayList<Completion>();
    var failures = new Failures();
    for (int i = 0; i < requests.length; i++) {
      Request request = requests[i];
      if (request != null && isOver(request)) {
        completions.add(
            new Completion(i, complete ? failures.collect(request, i) : request.look()));
      }
    }
    failures.throwIfAny(call);
    return completions;
  }

  private static boolean isOver(Request request) {
    return request.isActive() && request.isDone();
  }

  private static @Nullable Request firstActive(@Nullable Request[] requests) {
    for (Request request : requests) {
      if (request != null && request.isActive()) {
        return request;
      }
    }
    return null;
  }

  /** Makes progress once, unless all are done. Returns whether all are. */
  private static boolean pollAll(@Nullable Request[] requests) {
    boolean polled = false;
    boolean allDone = true;
    for (Request request : requests) {
      if (request != null && !request.isDone()) {
        request.checkOwner();
        if (!polled) {
          request.progress();
          polled = true;
        }
        request.checkNotHeldUp();
        allDone &= request.isDone();
      }
    }
    return allDone;
  }

  /**
   * Waits as part of a call that will complete at most so many. Returns where the first is, so that
   * a long array is not searched again.
   */
  private static int waitForOne(@Nullable Request[] requests, String call, int most) {
    Request active = firstActive(requests);
    if (active == null) {
      return requests.length;
    }
    try (var span = active.beginWait(call)) {
      int first = waitForOne(requests, active);
      for (int i = first, left = most; i < requests.length && left > 0; i++) {
        Request request = requests[i];
        if (request != null && isOver(request)) {
          request.showTo(span);
          left--;
        }
      }
      return first;
    }
  }

  private static int waitForOne(@Nullable Request[] requests, Request active) {
    var anyOver = new AnyOver(requests);
    if (anyOver.holds()) {
      return anyOver.found;
    }
    for (Request request : requests) {
      if (request != null) {
        request.checkOwner();
      }
    }
    try {
      active.caller().engine().runInterruptibly(anyOver);
      return anyOver.found;
    } catch (MpiException e) {
      anyOver.abandoned = true;
      throw active.report(active.call(), e);
    }
  }

  private static final class AnyOver extends Task {
    private final @Nullable Request[] requests;
    private volatile boolean abandoned;
    private int found;

    AnyOver(@Nullable Request[] requests) {
      this.requests = requests;
    }

    boolean holds() {
      for (int i = 0; i < requests.length; i++) {
        Request request = requests[i];
        if (request != null && isOver(request)) {
          found = i;
          return true;
        }
      }
      return false;
    }

    @Override
    public void listAwaited(List<Envelope> envelopes) {
      for (Request request : requests) {
        Operation pending = request == null ? null : request.operation();
        if (pending != null) {
          pending.listAwaited(envelopes);
        }
      }
    }

    @Override
    public @Nullable MpiException holdUp() {
      MpiException first = null;
      for (int i = 0; first == null && i < requests.length; i++) {
        Request request = requests[i];
        first = request == null ? null : request.holdUp();
      }
      return first;
    }

    @Override
    protected Step advance() {
      return abandoned || holds() ? Step.FINISHED : Step.STUCK;
    }
  }

  /** Remembers the first failure among the requests that one call completes. */
  private static final class Failures {
    private @Nullable Request firstRequest;
    private @Nullable MpiException firstError;
    private int firstIndex;
    private int count;

    Status collect(Request request, int index) {
      Status status = request.collect();
      if (status.failure() != null && count++ == 0) {
        firstRequest = request;
        firstError = status.failure();
        firstIndex = index;
      }
      return status;
    }

    void throwIfAny(String call) {
      if (firstRequest != null && firstError != null) {
        throw firstRequest.report(call, RequestErrors.inStatus(count, firstIndex, firstError));
      }
    }
  }
}
