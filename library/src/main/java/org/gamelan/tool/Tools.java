package org.gamelan.tool;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.gamelan.communicator.Communicator;
import org.gamelan.endpoint.LocalRank;
import org.gamelan.event.Event;
import org.gamelan.messaging.Engine;

/**
 * A tool's view of one rank (MPI 5.0, section 15.3). Tools do not disturb each other, and closing
 * one ends its meters and subscriptions. Thread-safe.
 *
 * {@snippet :
 * try (var tools = Tools.open(world)) {
 *   tools.listen(Event.CallEnded.class, ended -> IO.println(ended.call() + " " + ended.nanos()));
 *   var sent = tools.meter(Counter.BYTES_SENT).start();
 *   world.barrier();
 *   IO.println(sent.read());
 * }
 * }
 */
public final class Tools implements AutoCloseable {
  final Engine engine;
  private final Listeners listeners;
  private final Set<Subscription> subscriptions = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  private Tools(LocalRank rank) {
    engine = rank.engine();
    listeners = rank.shared(Listeners.class, () -> new Listeners(rank));
  }

  /**
   * Opens the rank that a communicator belongs to, with all its other communicators ({@code
   * MPI_T_init_thread}, {@code MPI_T_pvar_session_create}).
   */
  public static Tools open(Communicator any) {
    return new Tools(any.endpoint().local());
  }

  /**
   * A meter on a counter. One on a total stands at 0 until started ({@code
   * MPI_T_pvar_handle_alloc}).
   */
  public Meter meter(Counter counter) {
    checkOpen();
    return new Meter(this, Objects.requireNonNull(counter, "counter"));
  }

  /**
   * Has the listener called with each event of that class, on the thread where it happens; with
   * {@code Event.class}, with all ({@code MPI_T_event_handle_alloc}, {@code
   * MPI_T_event_register_callback}). The listener must be thread-safe, and must not wait for other
   * ranks.
   */
  public synchronized <E extends Event> Subscription listen(
      Class<E> type, Consumer<? super E> listener) {
    checkOpen();
    Objects.requireNonNull(listener, "listener");
    @SuppressWarnings("unchecked") // The subscription passes on only events of that class.
    var ofAll = (Consumer<Event>) listener;
    var subscription = new Subscription(this, Objects.requireNonNull(type, "type"), ofAll);
    subscriptions.add(subscription);
    listeners.add(subscription);
    return subscription;
  }

  void remove(Subscription subscription) {
    subscriptions.remove(subscription);
    listeners.remove(subscription);
  }

  void checkOpen() {
    if (closed) {
      throw ToolErrors.closed("tool");
    }
  }

  /**
   * Ends all meters and subscriptions ({@code MPI_T_finalize}, {@code MPI_T_pvar_session_free}).
   *
   * @throws MpiException if a listener has thrown
   */
  @Override
  public synchronized void close() {
    closed = true;
    List<Subscription> open = List.copyOf(subscriptions);
    open.forEach(this::remove);
    open.forEach(Subscription::close);
  }
}
