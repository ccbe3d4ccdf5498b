package org.gamelan.settings;

import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/**
 * Everything that a user can set. {@code SOME_NAME} is read from the system property {@code
 * gamelan.some.name}, or else from the environment variable {@code GAMELAN_SOME_NAME}.
 */
public enum Setting {
  CHECKS("Whether to look for mistakes that the standard calls erroneous.", "on", "off"),
  STALL_SECONDS("How long a rank must stand still before a deadlock is looked for; 1 if unset."),
  CALL_LINES("Whether to record the line of each send and request, for warnings.", "off", "on"),
  COLLECTIVES("Collective algorithms to use wherever they suit, with commas between them."),
  OS("Whether to use Linux system calls where they exist, or the JDK alone.", "auto", "portable"),
  NP("How many ranks a program starts for itself, when no launcher has started it."),
  MPJ_ARGUMENTS(
      "Whether mpjrun puts the rank, size and device before a program's arguments.", "on", "off"),
  CORES("How many processors a host's ranks share. The launcher sets it when it binds ranks."),
  MEMORY_FOLDER(
      "Where the portable path keeps its mapped files. The launcher sets it to the job's own folder."),
  CROSS_MEMORY(
      "Whether a rank may copy to and from another's native memory through the kernel.",
      "on",
      "off");

  private final String description;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> choices;

  /** The first choice is the default. With no choices, the value is free text, empty by default. */
  Setting(String description, String... choices) {
    this.description = description;
    this.choices = List.of(choices);
  }

  public String description() {
    return description;
  }

  public String property() {
    return "gamelan.".concat(name().toLowerCase(Locale.ROOT).replace('_', '.'));
  }

  public String variable() {
    return "GAMELAN_".concat(name());
  }

  /** The value in force now. */
  public String value() {
    String given = System.getProperty(property(), System.getenv(variable()));
    if (given == null || given.isBlank()) {
      return choices.isEmpty() ? "" : choices.getFirst();
    }
    if (choices.isEmpty()) {
      return given.strip();
    }
    String choice = given.strip().toLowerCase(Locale.ROOT);
    if (!choices.contains(choice)) {
      throw new MpiException(
          ErrorClass.ARG,
          "%s (or -D%s) is \"%s\". Set it to one of %s."
              .formatted(variable(), property(), given, choices));
    }
    return choice;
  }

  /** The value as a number from 1; empty if there is none. */
  public OptionalInt count() {
    String value = value();
    if (value.isEmpty()) {
      return OptionalInt.empty();
    }
    if (!value.matches("0*[1-9]\\d{0,8}")) {
      throw new MpiException(
          ErrorClass.ARG,
          "%s (or -D%s) is \"%s\". Set it to a whole number from 1."
              .formatted(variable(), property(), value));
    }
    return OptionalInt.of(Integer.parseInt(value));
  }

  /** The value as a number above zero, or that one if nothing is set. */
  public double positiveNumber(double otherwise) {
    String given = value();
    if (given.isEmpty()) {
      return otherwise;
    } else if (given.matches("[0-9]{0,9}\\.?[0-9]{1,9}") && Double.parseDouble(given) > 0) {
      return Double.parseDouble(given);
    }
    throw new MpiException(
        ErrorClass.ARG,
        "%s (or -D%s) is \"%s\". Set it to a number above 0."
            .formatted(variable(), property(), given));
  }

  public boolean isOn() {
    return value().equals("on");
  }
}
