package org.gamelan.launcher.place;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gamelan.launcher.LaunchException;

/** Reads the hosts that a command line names, in the forms of Open MPI, MPICH and MPJ Express. */
public final class Hosts {
  /** Room for a hundred thousand hosts. */
  private static final int LONGEST_FILE = 8 << 20;

  /**
   * Neither a user nor a host begins with a dash, which a remote shell would take for an option.
   */
  private static final String USER = "\\w[\\w.@\\\\$-]*";

  private static final Pattern HOST =
      Pattern.compile(
          "(?:(?<user>"
              + USER
              + ")@)?(?:(?<name>\\w[\\w.-]*|\\[[\\w:.%]+])(?::(?<slots>[^:]*))?|(?<bare>[\\w.]*:[\\w.]*:[\\w:.%]*))");
  private static final Set<String> SLOT_KEYS = Set.of("slots", "slot", "cpu", "cpus", "count");
  private static final Set<String> MOST_SLOT_KEYS = Set.of("max_slots", "max-slots");
  private static final Set<String> IDLE_KEYS = Set.of("ifhn", "binding");
  private static final Set<String> USER_KEYS = Set.of("user", "username");
  private static final int LAST_PORT = 65535;

  private Hosts() {}

  /** A list with commas, such as {@code a,a,b:4}. Each mention without a number is one slot. */
  public static Slots ofList(String list) {
    var entries = new ArrayList<Slots.Share>();
    for (String item : list.split(",", -1)) {
      if (!item.isBlank()) {
        entries.add(entry(item.strip(), 1, "the host list"));
      }
    }
    return resolved(entries, "the host list");
  }

  /** A file with a host on each line. */
  public static Slots ofFile(Path file) {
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

  static Slots ofText(String text, String file) {
    var entries = new ArrayList<Slots.Share>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      String content = line.split("#", 2)[0].replaceAll("\\h+", " ").strip();
      if (!content.isEmpty()) {
        entries.add(entry(content, 0, "line " + number + " of " + file));
      }
    }
    return resolved(entries, file);
  }

  /**
   * Gives all mentions of a host the same form. As in Open MPI, a host's only line stands for all
   * its cores unless it gives a number, and each of several lines for one.
   */
  private static Slots resolved(List<Slots.Share> entries, String source) {
    if (entries.isEmpty()) {
      throw LaunchException.usage(source + " names no host. For this machine, write localhost.");
    }
    var machine = new ThisMachine();
    var byLogin = new HashMap<Host, Host>();
    var mentions = new HashMap<Host, Integer>();
    var hosts = new ArrayList<Host>();
    for (Slots.Share entry : entries) {
      Host given = entry.host();
      // A port of this machine may lead to another, through a tunnel or into a container.
      Host host =
          byLogin.computeIfAbsent(
              new Host(given.name().toLowerCase(Locale.ROOT), given.user(), given.port()),
              login -> login.port() == 0 && machine.isNamed(login.name()) ? Host.LOCAL : given);
      hosts.add(host);
      mentions.merge(host, 1, Integer::sum);
    }
    var shares = new ArrayList<Slots.Share>();
    for (Host host : hosts) {
      int slots = entries.get(shares.size()).slots();
      shares.add(
          new Slots.Share(host, mentions.getOrDefault(host, 0) > 1 ? Math.max(1, slots) : slots));
    }
    return new Slots(shares);
  }

  private static Slots.Share entry(String text, int unstatedSlots, String source) {
    String[] words = text.replaceAll(" ?= ?", "=").split(" ", -1);
    Matcher host = HOST.matcher(words[0]);
    if (!host.matches()) {
      throw malformed(source, words[0]);
    }
    String name = host.group("name") == null ? host.group("bare") : host.group("name");
    String user = host.group("user") == null ? "" : host.group("user");
    int port = 0;
    int slots = host.group("slots") == null ? 0 : count(host.group("slots"), source);
    int mostSlots = unstatedSlots;
    for (String word : List.of(words).subList(1, words.length)) {
      String[] pair = word.split("=", 2);
      String key = pair.length == 2 ? pair[0].toLowerCase(Locale.ROOT) : "";
      if (SLOT_KEYS.contains(key)) {
        slots = count(pair[1], source);
      } else if (MOST_SLOT_KEYS.contains(key)) {
        mostSlots = count(pair[1], source);
      } else if (USER_KEYS.contains(key) && pair[1].matches(USER)) {
        user = pair[1];
      } else if (key.equals("port") && isPort(pair[1])) {
        port = Integer.parseInt(pair[1]);
      } else if (!IDLE_KEYS.contains(key)) {
        throw malformed(source, word);
      }
    }
    return new Slots.Share(
        new Host(name.replaceAll("^\\[|]$|\\.$", ""), user, port), slots > 0 ? slots : mostSlots);
  }

  private static boolean isPort(String text) {
    return text.matches("[1-9]\\d{0,4}") && Integer.parseInt(text) <= LAST_PORT;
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
}
