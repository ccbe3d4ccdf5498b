package org.gamelan.launcher.place;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.Platform;

/** The hosts that a command line names, in the forms of Open MPI, MPICH and MPJ Express. */
public final class Hosts {
  /** Room for a hundred thousand hosts. */
  private static final int LONGEST_FILE = 8 << 20;

  private static final Pattern HOST =
      Pattern.compile(
          "(?:[^@]+@)?(?:(?<name>[\\w.-]+|\\[[\\w:.%]+])(?::(?<slots>[^:]*))?|(?<bare>[\\w.]*:[\\w.]*:[\\w:.%]*))");
  private static final Set<String> SLOT_KEYS = Set.of("slots", "slot", "cpu", "cpus", "count");
  private static final Set<String> MOST_SLOT_KEYS = Set.of("max_slots", "max-slots");
  private static final Set<String> IDLE_KEYS =
      Set.of("ifhn", "binding", "user", "username", "port");

  /**
   * One mention of a host.
   *
   * @param slots how many ranks it is meant for; 0 if that is not said
   */
  record Entry(String name, int slots, String source) {}

  private final List<Entry> entries;

  private Hosts(List<Entry> entries) {
    this.entries = entries;
  }

  /** A list with commas, such as {@code a,a,b:4}. Each mention without a number is one slot. */
  public static Hosts ofList(String list) {
    var entries = new ArrayList<Entry>();
    for (String item : list.split(",", -1)) {
      if (!item.isBlank()) {
        entries.add(entry(item.strip(), 1, "the host list"));
      }
    }
    return nonEmpty(entries, "the host list");
  }

  /** A file with a host on each line. */
  public static Hosts ofFile(Path file) {
    try (var in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(LONGEST_FILE + 1);
      if (bytes.length > LONGEST_FILE) {
        throw LaunchException.usage(file + " is over 8 MiB, which is too long for a host file.");
      }
      return ofText(decode(bytes), file.toString());
    } catch (IOException e) {
      throw LaunchException.usage(
          Files.exists(file)
              ? "cannot read the host file " + file + ": " + e.getMessage()
              : "there is no host file " + file.toAbsolutePath() + ".");
    }
  }

  /** Windows writes a byte-order mark, and PowerShell writes UTF-16. */
  private static String decode(byte[] bytes) {
    boolean wide = bytes.length >= 2 && (bytes[0] & 0xfe) == 0xfe;
    return new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
        .replace("\uFEFF", "");
  }

  static Hosts ofText(String text, String file) {
    var entries = new ArrayList<Entry>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      String content = line.split("#", 2)[0].replaceAll("\\h+", " ").strip();
      if (!content.isEmpty()) {
        entries.add(entry(content, 0, "line " + number + " of " + file));
      }
    }
    return nonEmpty(entries, file);
  }

  private static Hosts nonEmpty(List<Entry> entries, String source) {
    if (entries.isEmpty()) {
      throw LaunchException.usage(source + " names no host. For this machine, write localhost.");
    }
    return new Hosts(entries);
  }

  private static Entry entry(String text, int unstatedSlots, String source) {
    String[] words = text.toLowerCase(Locale.ROOT).replaceAll(" ?= ?", "=").split(" ", -1);
    Matcher host = HOST.matcher(words[0]);
    if (!host.matches()) {
      throw malformed(source, words[0]);
    }
    String name = host.group("name") == null ? host.group("bare") : host.group("name");
    int slots = host.group("slots") == null ? 0 : count(host.group("slots"), source);
    int mostSlots = unstatedSlots;
    for (String word : List.of(words).subList(1, words.length)) {
      String[] pair = word.split("=", 2);
      if (pair.length == 2 && SLOT_KEYS.contains(pair[0])) {
        slots = count(pair[1], source);
      } else if (pair.length == 2 && MOST_SLOT_KEYS.contains(pair[0])) {
        mostSlots = count(pair[1], source);
      } else if (pair.length == 1 || !IDLE_KEYS.contains(pair[0])) {
        throw malformed(source, word);
      }
    }
    return new Entry(name.replaceAll("^\\[|]$|\\.$", ""), slots > 0 ? slots : mostSlots, source);
  }

  private static int count(String text, String source) {
    if (!text.matches("\\d{1,6}") || Integer.parseInt(text) == 0) {
      throw LaunchException.usage(
          source + " gives " + quoted(text) + " slots. Give a number from 1 to 999999.");
    }
    return Integer.parseInt(text);
  }

  private static LaunchException malformed(String source, String word) {
    return LaunchException.usage(
        source + " has " + quoted(word) + ". Write each host as NAME, NAME:4 or NAME slots=4.");
  }

  private static String quoted(String text) {
    return '"' + text.substring(0, Math.min(60, text.length())).replaceAll("\\p{Cc}", "?") + '"';
  }

  List<Entry> entries() {
    return entries;
  }

  /**
   * How many ranks the hosts are meant for. As in Open MPI, a file's only line stands for all the
   * host's cores unless it gives a number, and each of several lines for one.
   *
   * @throws LaunchException if a host is not this machine
   */
  public int slotsOnThisMachine(int cores) {
    var machine = new ThisMachine();
    long slots = 0;
    for (Entry entry : entries) {
      if (!machine.isNamed(entry.name())) {
        throw LaunchException.usage(
            "%s names %s, which is not this machine (%s). This version runs all ranks on one machine: name only localhost, or leave the hosts out."
                .formatted(entry.source(), quoted(entry.name()), Platform.hostName()));
      }
      slots += entry.slots() > 0 ? entry.slots() : entries.size() == 1 ? cores : 1;
    }
    return (int) Math.min(slots, Integer.MAX_VALUE);
  }
}
