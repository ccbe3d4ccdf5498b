package org.gamelan.dynamic;

import org.gamelan.messaging.Context;
import org.gamelan.os.Os;
import org.jspecify.annotations.Nullable;

/**
 * Where a port is, as the text that users pass around.
 *
 * @param machine a hash of the machine that it is on
 * @param process its owner
 * @param card its addresses and its secret
 */
record PortName(long machine, long process, String card) {
  private static final String PREFIX = "gamelan";

  static long thisMachine() {
    return Os.CURRENT.machine().chars().asLongStream().reduce(0, Context::deriveId);
  }

  /** Ignores the blanks and NULs that pad a name received into a longer buffer. */
  static PortName parse(@Nullable String text) {
    String name = String.valueOf(text).trim();
    String[] parts = name.split(":", 4);
    try {
      if (parts.length == 4 && parts[0].equals(PREFIX)) {
        return new PortName(
            Long.parseUnsignedLong(parts[1], 16), Long.parseUnsignedLong(parts[2], 16), parts[3]);
      }
    } catch (NumberFormatException e) {
      // It is refused below.
    }
    throw DynamicErrors.notAPort(name);
  }

  String text() {
    return String.join(":", PREFIX, Long.toHexString(machine), Long.toHexString(process), card);
  }
}
