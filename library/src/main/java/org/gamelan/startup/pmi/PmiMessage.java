package org.gamelan.startup.pmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;

/** One line of PMI-1.1: {@code key=value} pairs between spaces. The launcher reads these too. */
public final class PmiMessage {
  /** The line by which mpiexec asks a rank where it stands. */
  public static final String DESCRIBE = "cmd=describe";

  /** How the line begins by which mpiexec says that a rank has died. The rank follows. */
  public static final String DIED = "cmd=died rank=";

  /** What mpiexec adds to its answer to {@code init} if the job goes on when a rank dies. */
  public static final String TOLERANT = "tolerant";

  /** What mpiexec adds to the universe's size: whether spawned ranks may go to other hosts. */
  public static final String OTHER_HOSTS = "other_hosts";

  private final String line;
  private final Map<String, String> fields = new HashMap<>();

  /** Reads a line. Words that are not pairs are ignored. */
  public PmiMessage(String line) {
    this.line = line;
    for (String word : line.split(" ", -1)) {
      int equals = word.indexOf('=');
      if (equals > 0) {
        fields.put(word.substring(0, equals), word.substring(equals + 1));
      }
    }
  }

  /** Any text as a value, which may hold no space or newline. */
  public static String encode(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  /** The inverse of {@link #encode}. */
  public static String decode(String value) {
    return new String(HexFormat.of().parseHex(value), UTF_8);
  }

  /** A field's value, or the empty string if the line has no such field. */
  public String field(String key) {
    return fields.getOrDefault(key, "");
  }

  /** A field that must be a whole number. */
  public int number(String key) {
    return Integer.parseInt(field(key));
  }

  /** Whether a reply reports success. Launchers may leave {@code rc} out when it is 0. */
  public boolean succeeded() {
    return fields.getOrDefault("rc", "0").equals("0");
  }

  @Override
  public String toString() {
    return line;
  }
}
