package org.gamelan.tool;

import java.util.List;
import java.util.Optional;
import org.gamelan.event.EventType;
import org.gamelan.settings.Setting;

/** The settings, counters and events by subject (MPI 5.0, section 15.3.9). They never change. */
public enum Category {
  ALL("Everything; it holds the other categories."),
  MESSAGES("Messages and their queues."),
  COLLECTIVES("Collective calls."),
  CALLS("Blocking calls of every kind."),
  DIAGNOSIS("The search for a program's mistakes."),
  JOB("How a job starts, and what it runs on.");

  private final String description;

  Category(String description) {
    this.description = description;
  }

  /** Every category ({@code MPI_T_category_get_num}). */
  public static List<Category> all() {
    return List.of(values());
  }

  /** The category of that name ({@code MPI_T_category_get_index}). */
  public static Optional<Category> named(String name) {
    return all().stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** Its subject ({@code MPI_T_category_get_info}). */
  public String description() {
    return description;
  }

  /** The categories inside it ({@code MPI_T_category_get_categories}). */
  public List<Category> categories() {
    return this == ALL ? all().stream().filter(each -> each != ALL).toList() : List.of();
  }

  /** Its own settings ({@code MPI_T_category_get_cvars}). */
  public List<Setting> settings() {
    return Setting.all().stream().filter(each -> of(each) == this).toList();
  }

  /** Its own counters ({@code MPI_T_category_get_pvars}). */
  public List<Counter> counters() {
    return Counter.all().stream().filter(each -> of(each) == this).toList();
  }

  /** Its own events ({@code MPI_T_category_get_events}, {@code MPI_T_category_get_num_events}). */
  public List<EventType> events() {
    return EventType.all().stream().filter(each -> of(each) == this).toList();
  }

  private static Category of(Setting setting) {
    return switch (setting) {
      case CROSS_MEMORY -> MESSAGES;
      case COLLECTIVES -> COLLECTIVES;
      case CHECKS, STALL_SECONDS, CALL_LINES -> DIAGNOSIS;
      default -> JOB;
    };
  }

  private static Category of(Counter counter) {
    return switch (counter) {
      case BLOCKING_CALLS, NANOS_IN_CALLS -> CALLS;
      case COLLECTIVE_CALLS, NANOS_IN_COLLECTIVES -> COLLECTIVES;
      default -> MESSAGES;
    };
  }

  private static Category of(EventType type) {
    return type == EventType.MESSAGE_SENT ? MESSAGES : CALLS;
  }
}
