package org.gamelan.messaging;

import java.util.LinkedHashMap;
import java.util.Map;

/** Counts the messages that nobody will receive. Runs under the engine's lock. */
final class Strays {
  private static final int MOST_KINDS = 256;

  private final Map<Envelope, Long> counts = new LinkedHashMap<>();

  void add(Envelope envelope) {
    if (counts.size() < MOST_KINDS || counts.containsKey(envelope)) {
      counts.merge(envelope, 1L, Long::sum);
    }
  }

  Map<Envelope, Long> counts() {
    return new LinkedHashMap<>(counts);
  }
}
