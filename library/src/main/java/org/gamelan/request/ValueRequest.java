package org.gamelan.request;

import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Caller;
import org.jspecify.annotations.Nullable;

/**
 * A request whose operation yields a value. Complete it like any other, or just ask for the value.
 *
 * @param <T> the type of the value
 */
public class ValueRequest<T> extends Request {
  private @Nullable Supplier<T> source;
  private @Nullable T value;

  /**
   * An inactive request.
   *
   * @param source runs once, on the user's thread, after the operation has ended well
   * @hidden
   */
  @SuppressWarnings("exports")
  protected ValueRequest(Caller caller, String call, Supplier<T> source) {
    super(caller, call);
    this.source = source;
  }

  /**
   * Takes the place of an active request.
   *
   * @hidden
   */
  public static <T> ValueRequest<T> after(Request started, Supplier<T> source) {
    var request = new ValueRequest<>(started.caller(), started.call(), source);
    started.strike();
    request.activate(started.operation(), Status.EMPTY);
    return request;
  }

  /**
   * Waits if need be, and returns the value: the same one each time.
   *
   * @throws MpiException if the operation failed or was cancelled, or the request was freed
   */
  @SuppressWarnings("NullAway") // Null only if null was sent.
  public final T value() {
    await();
    Supplier<T> pending = source;
    if (pending != null) {
      if (checked(lastStatus()).isCancelled()) {
        throw report(call(), RequestErrors.cancelled());
      }
      try {
        value = pending.get();
      } catch (MpiException e) {
        throw report(call(), e);
      }
      source = null;
    }
    return value;
  }

  @Override
  public final void free() {
    if (isActive()) {
      source =
          () -> {
            throw RequestErrors.freed();
          };
    }
    super.free();
  }
}
