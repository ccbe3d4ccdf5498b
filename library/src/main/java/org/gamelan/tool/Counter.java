package org.gamelan.tool;

import java.util.List;
import java.util.Optional;

/**
 * What a {@link Meter} can measure at a rank: the performance variables (MPI 5.0, section 15.3.7).
 */
public enum Counter {
  MESSAGES_SENT(Kind.TOTAL, "Messages started, the library's own among them."),
  MESSAGES_RECEIVED(Kind.TOTAL, "Messages that have reached the rank, matched or not."),
  BYTES_SENT(Kind.TOTAL, "The bytes of the messages started."),
  BLOCKING_CALLS(Kind.TOTAL, "Blocking calls that have ended."),
  NANOS_IN_CALLS(Kind.TOTAL, "The time spent in those, added over all threads."),
  COLLECTIVE_CALLS(Kind.TOTAL, "Blocking collectives that have ended."),
  NANOS_IN_COLLECTIVES(Kind.TOTAL, "The time spent in those, added over all threads."),
  UNEXPECTED_MESSAGES(Kind.LEVEL, "Messages that have come, and wait for a receive."),
  UNEXPECTED_BYTES(Kind.LEVEL, "The length of those messages."),
  PENDING_RECEIVES(Kind.LEVEL, "Receives that wait for a message."),
  PENDING_SENDS(Kind.LEVEL, "Sends that wait for their receiver's answer.");

  /** How a counter moves. */
  public enum Kind {
    /** It only grows, and a meter adds up what happens while it runs. */
    TOTAL,
    /** It rises and falls, and a meter always shows it. */
    LEVEL
  }

  private final Kind kind;
  private final String description;

  Counter(Kind kind, String description) {
    this.kind = kind;
    this.description = description;
  }

  /** Every counter ({@code MPI_T_pvar_get_num}). */
  public static List<Counter> all() {
    return List.of(values());
  }

  /** The counter of that name ({@code MPI_T_pvar_get_index}). */
  public static Optional<Counter> named(String name) {
    return all().stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** How the value behaves ({@code MPI_T_pvar_get_info}). */
  public Kind kind() {
    return kind;
  }

  /** What is counted ({@code MPI_T_pvar_get_info}). */
  public String description() {
    return description;
  }
}
