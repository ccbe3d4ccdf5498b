package org.gamelan.window;

import java.util.Map;
import java.util.TreeMap;
import org.gamelan.info.Info;
import org.gamelan.window.core.Setup;

/** The hints in force on a window. Thread-safe. */
final class Hints {
  private static final Map<String, String> FIXED =
      Map.of(Setup.NO_LOCKS, "false", Setup.SHARED_MEMORY, "true");

  /** These promise things that make nothing faster here, so they are only remembered. */
  private static final Map<String, String> CHANGEABLE =
      Map.of(
          "accumulate_ordering", "rar,raw,war,waw",
          "accumulate_ops", "same_op_no_op",
          "same_size", "false",
          "same_disp_unit", "false");

  private final Info inForce = Info.of();

  Hints(Info given) {
    var defaults = new TreeMap<>(FIXED);
    defaults.putAll(CHANGEABLE);
    defaults.forEach((key, value) -> inForce.set(key, given.get(key).orElse(value)));
  }

  void change(Info given) {
    CHANGEABLE.keySet().forEach(key -> given.get(key).ifPresent(value -> inForce.set(key, value)));
  }

  Info toInfo() {
    return inForce.duplicate();
  }
}
