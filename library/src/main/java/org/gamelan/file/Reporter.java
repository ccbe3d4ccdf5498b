package org.gamelan.file;

import java.util.function.Supplier;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.ErrorSource;
import org.gamelan.error.MpiException;
import org.gamelan.event.CallKind;
import org.gamelan.messaging.CallSpan;
import org.gamelan.messaging.Caller;
import org.gamelan.messaging.Engine;
import org.jspecify.annotations.Nullable;

/** Names the rank and the call in a file's errors, and gives them to a handler. */
record Reporter(Endpoint endpoint, ErrorSource source) implements Caller {
  @Override
  public Engine engine() {
    return endpoint.engine();
  }

  /** An error from the messages behind the call is named for the call too. */
  @Override
  public MpiException report(String call, MpiException error) {
    endpoint.letTheCauseGoFirst(error);
    MpiException placed = error.in(engine().worldRank(), call);
    source.callErrorHandler(placed);
    return placed;
  }

  /** Shows a call to tools, until the result is closed. */
  CallSpan span(String call) {
    return engine()
        .trace()
        .begin(CallKind.FILE, call, source instanceof ParallelFile ? endpoint.context() : null);
  }

  <T extends @Nullable Object> T ask(String call, Supplier<T> steps) {
    try (var _ = span(call)) {
      return steps.get();
    } catch (MpiException e) {
      throw report(call, e);
    }
  }

  void run(String call, Runnable steps) {
    try (var _ = span(call)) {
      steps.run();
    } catch (MpiException e) {
      throw report(call, e);
    }
  }
}
