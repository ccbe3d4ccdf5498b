package org.gamelan.settings;

import java.util.List;
import java.util.Locale;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/**
 * Everything that a user can set. {@code SOME_NAME} is read from the system property {@code
 * gamelan.some.name}, or else from the environment variable {@code GAMELAN_SOME_NAME}.
 */
public enum Setting {
  CHECKS("Whether to look for mistakes that the standard calls erroneous.", "on", "off"),
  COLLECTIVES("Collective algorithms to use wherever they suit, with commas between them."),
  OS("Whether to use Linux system calls where they exist, or the JDK alone.", "auto", "portable"),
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

  public boolean isOn() {
    return value().equals("on");
  }
}
