package org.gamelan.window;

import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Engine;
import org.gamelan.messaging.Operation;
import org.gamelan.reduction.Op;
import org.gamelan.request.Request;
import org.gamelan.request.Status;
import org.gamelan.window.access.AccessKind;
import org.jspecify.annotations.Nullable;

/** The form of each access that returns a request. */
final class RequestedAccesses implements AccessCalls<Request>, Caller {
  private final Window window;

  RequestedAccesses(Window window) {
    this.window = window;
  }

  @Override
  public Request access(
      AccessKind kind,
      @Nullable Object origin,
      @Nullable Object result,
      int target,
      long displacement,
      long count,
      @Nullable Datatype type,
      Op op) {
    try {
      Operation pending =
          window.core().access(kind, origin, result, target, displacement, count, type, op, true);
      return pending == null
          ? Request.finished(this, kind.call(), Status.EMPTY)
          : Request.of(this, kind.call(), pending);
    } catch (MpiException e) {
      throw report(kind.call(), e);
    }
  }

  @Override
  public Engine engine() {
    return window.core().local().engine();
  }

  @Override
  public MpiException report(String call, MpiException error) {
    return window.report(call, error);
  }
}
