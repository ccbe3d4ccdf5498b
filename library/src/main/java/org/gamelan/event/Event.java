package org.gamelan.event;

import java.util.Map;
import java.util.Optional;

/**
 * Something that has happened at a rank (MPI 5.0, section 15.3.8). An event is an immutable value,
 * so a listener may keep it.
 */
public sealed interface Event {
  /** When it happened, on the clock of its {@link #source} ({@code MPI_T_event_get_timestamp}). */
  long time();

  /** The clock that timed it ({@code MPI_T_event_get_source}). */
  default EventSource source() {
    return EventSource.JVM;
  }

  /** Its elements by name, for a tool that treats all types alike ({@code MPI_T_event_copy}). */
  default Map<String, Object> elements() {
    return Elements.of((Record) this);
  }

  /** One of its {@link #elements} ({@code MPI_T_event_read}). */
  default Optional<Object> element(String name) {
    return Optional.ofNullable(elements().get(name));
  }

  /**
   * Whom a call or a message concerns, and how much. A number that does not apply is {@code
   * Mpi.UNDEFINED}.
   *
   * @param communicator its name; empty for a window, a file or a channel of the library's
   * @param communicatorId the same at all its ranks, and never reused; 0 if there is none
   * @param peer the destination, source, root or target, as a rank of the communicator
   * @param worldPeer that process's rank in its job
   */
  record Traffic(
      String communicator, long communicatorId, int peer, int worldPeer, int tag, long bytes) {}

  /**
   * This thread has entered a blocking call. The calls that this one is made of are not reported.
   *
   * @param call the method's name in Gamelan's own API
   * @param traffic as far as it is known: a receive has its wildcards, and the size of its buffer
   */
  record CallBegun(long time, CallKind kind, String call, Traffic traffic) implements Event {}

  /**
   * This thread leaves the call that it began last, with a result or an exception.
   *
   * @param traffic for a call that receives, what arrived; for a collective, the larger buffer
   * @param nanos how long the call took
   */
  record CallEnded(long time, CallKind kind, String call, Traffic traffic, long nanos)
      implements Event {}

  /**
   * A message has been started, by any thread of the rank.
   *
   * @param kind {@code SEND} for the program's own, {@code COLLECTIVE}, or {@code INTERNAL}
   */
  record MessageSent(long time, CallKind kind, Traffic traffic) implements Event {}

  /** The program has asked for a level of profiling: 0 for none, 1 for the usual, 2 to flush. */
  record ProfilingLevel(long time, int level) implements Event {}
}
