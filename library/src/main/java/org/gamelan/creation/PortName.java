package org.gamelan.creation;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where a port is, as the text that users pass around.
 *
 * @param secret random, and the id of the context in which callers knock
 */
public record PortName(long job, long process, long secret) {
  private static final Pattern FORM = Pattern.compile("gamelan(:\\p{XDigit}{1,16}){3}");

  /** Ignores the blanks and NULs that pad a name received into a longer buffer. */
  public static PortName parse(@Nullable String text) {
    String name = String.valueOf(text).trim();
    if (!FORM.matcher(name).matches()) {
      throw CreationErrors.notAPort(name);
    }
    String[] parts = name.split(":", -1);
    return new PortName(
        Long.parseUnsignedLong(parts[1], 16),
        Long.parseUnsignedLong(parts[2], 16),
        Long.parseUnsignedLong(parts[3], 16));
  }

  @Override
  public String toString() {
    return "gamelan:%x:%x:%x".formatted(job, process, secret);
  }
}
