package org.gamelan.file.core;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.gamelan.file.transfer.Tuning;
import org.gamelan.file.transfer.Tuning.Buffering;
import org.gamelan.info.Info;
import org.jspecify.annotations.Nullable;

/** Reads and reports the hints that a file knows. Others are ignored. */
final class Hints {
  private static final String WINDOW = "cb_buffer_size";
  private static final String AGGREGATORS = "cb_nodes";
  private static final String BUFFERING = "collective_buffering";

  private static final int USUAL_WINDOW = 1 << 20;
  private static final int LEAST_WINDOW = 16;
  private static final int LARGEST_WINDOW = 64 << 20;
  private static final int USUAL_AGGREGATORS = 32;
  private static final int MOST_AGGREGATORS = 1024;

  /** Bounds a rank's stage, which may hold its part of a whole round. */
  private static final int LARGEST_ROUND = 1 << 30;

  private static final List<String> WORDS = List.of("automatic", "true", "false");
  private static final List<Buffering> BUFFERINGS =
      List.of(Buffering.AUTOMATIC, Buffering.ALWAYS, Buffering.NEVER);

  private Hints() {}

  static Tuning usual(int ranks) {
    return new Tuning(USUAL_WINDOW, Math.min(ranks, USUAL_AGGREGATORS), Buffering.AUTOMATIC);
  }

  /** Sizes past the limits are taken as the limits. */
  static Tuning change(Tuning old, @Nullable Info hints, int ranks) {
    if (hints == null) {
      throw FileErrors.missing("Info");
    }
    int window = Math.clamp(number(hints, WINDOW, old.windowBytes()), LEAST_WINDOW, LARGEST_WINDOW);
    int most = Math.min(Math.min(ranks, MOST_AGGREGATORS), LARGEST_ROUND / window);
    int aggregators = Math.clamp(number(hints, AGGREGATORS, old.aggregators()), 1, most);
    String word = hints.get(BUFFERING).orElse(word(old));
    int choice = WORDS.indexOf(word.strip().toLowerCase(Locale.ROOT));
    if (choice < 0) {
      throw FileErrors.badHint(BUFFERING, word, "one of " + WORDS);
    }
    return new Tuning(window, aggregators, BUFFERINGS.get(choice));
  }

  static Info describe(Tuning tuning, Path path) {
    return Info.of(
        "filename",
        path.toString(),
        WINDOW,
        Integer.toString(tuning.windowBytes()),
        AGGREGATORS,
        Integer.toString(tuning.aggregators()),
        BUFFERING,
        word(tuning));
  }

  /** A number that differs between any two tunings. */
  static long code(Tuning tuning) {
    return (long) tuning.windowBytes() << 32
        | (long) tuning.aggregators() << 2
        | BUFFERINGS.indexOf(tuning.buffering());
  }

  private static String word(Tuning tuning) {
    return WORDS.get(BUFFERINGS.indexOf(tuning.buffering()));
  }

  private static long number(Info hints, String key, long otherwise) {
    String value = hints.get(key).orElse(null);
    if (value == null) {
      return otherwise;
    }
    try {
      return Long.parseUnsignedLong(value.strip());
    } catch (NumberFormatException e) {
      throw FileErrors.badHint(key, value, "a whole number");
    }
  }
}
