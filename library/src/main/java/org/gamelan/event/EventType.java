package org.gamelan.event;

import java.util.List;
import java.util.Optional;

/** The types of {@link Event}, for a tool that lists them. */
public enum EventType {
  CALL_BEGUN(Event.CallBegun.class, "A thread has entered a blocking call."),
  CALL_ENDED(Event.CallEnded.class, "A thread leaves a blocking call."),
  MESSAGE_SENT(Event.MessageSent.class, "A message has been started."),
  PROFILING_LEVEL(Event.ProfilingLevel.class, "The program has asked for a level of profiling.");

  private final Class<? extends Event> eventClass;
  private final String description;

  EventType(Class<? extends Event> eventClass, String description) {
    this.eventClass = eventClass;
    this.description = description;
  }

  /** Every type ({@code MPI_T_event_get_num}). */
  public static List<EventType> all() {
    return List.of(values());
  }

  /** The type of that name ({@code MPI_T_event_get_index}). */
  public static Optional<EventType> named(String name) {
    return all().stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** What to listen for. */
  public Class<? extends Event> eventClass() {
    return eventClass;
  }

  /** When the event happens ({@code MPI_T_event_get_info}). */
  public String description() {
    return description;
  }

  /** The names of {@link Event#elements} ({@code MPI_T_event_get_info}). */
  public List<String> elements() {
    return Elements.names(eventClass);
  }
}
