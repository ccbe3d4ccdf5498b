package org.gamelan.launcher.place;

import java.util.Locale;
import java.util.Arrays;
import org.gamelan.launcher.LaunchException;

/** The parts of a host that ranks are mapped and bound to, from the smallest. */
public enum Level {
  HWTHREAD,
  CORE,
  L1CACHE,
  L2CACHE,
  L3CACHE,
  NUMA,
  SOCKET,
  NODE;

  /** The level that a word of an option's value names. */
  static Level named(String word, String option) {
    return switch (word) {
      case "package" -> SOCKET;
      case "slot", "board", "machine", "seq" -> NODE;
      default ->
          Arrays.stream(values())
              .filter(level -> level.word().equals(word))
              .findAny()
              .orElseThrow(
                  () ->
                      LaunchException.usage(
                          "%s does not know \"%s\". It takes one of %s."
                              .formatted(
                                  option, word, Arrays.stream(values()).map(Level::word).toList())));
    };
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
