package org.gamelan.tool;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.gamelan.event.Event;
import org.gamelan.info.Info;
import org.jspecify.annotations.Nullable;

/**
 * A listener at work. If it throws, it hears no more, the call that it interrupted goes on, and
 * {@link #close} throws.
 */
public final class Subscription implements AutoCloseable {
  private final Tools tools;
  private final Class<? extends Event> type;
  private final Consumer<Event> listener;
  private final AtomicLong dropped = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private final Info hints = Info.of();
  private volatile LongConsumer droppedHandler = _ -> {};
  private volatile boolean ended;

  Subscription(Tools tools, Class<? extends Event> type, Consumer<Event> listener) {
    this.tools = tools;
    this.type = type;
    this.listener = listener;
  }

  /**
   * Events that a listener's own MPI calls cause are dropped. The handler is told how many, before
   * the next event and at the end ({@code MPI_T_event_set_dropped_handler}).
   */
  public Subscription onDropped(LongConsumer handler) {
    droppedHandler = Objects.requireNonNull(handler, "handler");
    return this;
  }

  /**
   * A copy of the hints that have been set ({@code MPI_T_event_handle_get_info}, {@code
   * MPI_T_event_callback_get_info}).
   */
  public Info hints() {
    return hints.duplicate();
  }

  /**
   * Adds hints, or replaces their values. None changes what is done ({@code
   * MPI_T_event_handle_set_info}, {@code MPI_T_event_callback_set_info}).
   */
  public void setHints(Info more) {
    more.toMap().forEach(hints::set);
  }

  void drop(Event event) {
    if (type.isInstance(event)) {
      dropped.incrementAndGet();
    }
  }

  /** Returns what the listener threw, if it did. */
  @Nullable Throwable deliver(Event event) {
    try {
      if (!ended && type.isInstance(event)) {
        reportDropped();
        listener.accept(event);
      }
      return null;
    } catch (RuntimeException | Error e) {
      ended = true;
      failure.compareAndSet(null, e);
      return e;
    }
  }

  private void reportDropped() {
    long count = dropped.get() == 0 ? 0 : dropped.getAndSet(0);
    if (count > 0) {
      droppedHandler.accept(count);
    }
  }

  /**
   * Stops listening ({@code MPI_T_event_handle_free}).
   *
   * @throws MpiException if the listener has thrown
   */
  @Override
  public void close() {
    ended = true;
    tools.remove(this);
    Throwable thrown = failure.getAndSet(null);
    if (thrown != null) {
      throw ToolErrors.listenerThrew(thrown);
    }
    reportDropped();
  }
}
