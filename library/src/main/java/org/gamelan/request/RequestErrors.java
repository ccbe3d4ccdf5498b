package org.gamelan.request;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Mistakes with requests. */
final class RequestErrors {
  private RequestErrors() {}

  static MpiException freed() {
    return new MpiException(
        ErrorClass.REQUEST, "this request has been freed. Free it after its last use.");
  }

  static MpiException cancelled() {
    return new MpiException(
        ErrorClass.REQUEST,
        "this request was cancelled, so it has no value. Check its status first.");
  }

  static MpiException stillActive() {
    return new MpiException(
        ErrorClass.REQUEST, "this request is still active. Wait for it before starting it again.");
  }

  static MpiException confinedFuture() {
    return new MpiException(
        ErrorClass.BUFFER,
        "a future completes on another thread, but the buffer is confined to this one. Allocate it"
            + " from Arena.ofShared() or Arena.ofAuto(), or call await().");
  }

  static MpiException inStatus(int failed, int index, MpiException first) {
    return new MpiException(
        ErrorClass.IN_STATUS,
        "%d of the requests failed; each has its error in its status. The first is number %d: %s"
            .formatted(failed, index, first.getMessage()),
        first);
  }

  static MpiException completedTwice() {
    return new MpiException(
        ErrorClass.REQUEST, "this request has been declared complete already. Do that once.");
  }

  static MpiException workThrew(RuntimeException thrown) {
    return thrown instanceof MpiException own
        ? own
        : new MpiException(ErrorClass.OTHER, "the request's work threw " + thrown, thrown);
  }
}
