package org.gamelan.launcher.place;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.gamelan.launcher.Platform;

/** Knows the names and addresses of this machine, without asking a name server. */
final class ThisMachine {
  private final Set<String> known = new HashSet<>(Set.of("localhost", "localhost.localdomain"));

  boolean isNamed(String name) {
    if (known.contains(name)) {
      return true;
    }
    boolean found = isOwnAddress(name) || isSameHost(name, Platform.hostName()) || isAlias(name);
    if (found) {
      known.add(name);
    }
    return found;
  }

  /** One of the two may leave its domain out. */
  static boolean isSameHost(String name, String hostName) {
    String own = hostName.toLowerCase(Locale.ROOT);
    return name.equals(own) || own.startsWith(name + ".") || name.startsWith(own + ".");
  }

  private static boolean isOwnAddress(String text) {
    try {
      InetAddress address = InetAddress.ofLiteral(text);
      return address.isLoopbackAddress() || NetworkInterface.getByInetAddress(address) != null;
    } catch (IllegalArgumentException | SocketException e) {
      return false;
    }
  }

  private static boolean isAlias(String name) {
    Path table =
        Path.of(
            Platform.WINDOWS
                ? System.getenv("SystemRoot") + "/System32/drivers/etc/hosts"
                : "/etc/hosts");
    try {
      for (String line : Files.readAllLines(table, StandardCharsets.ISO_8859_1)) {
        var words =
            List.of(line.split("#", 2)[0].strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        if (words.contains(name) && isOwnAddress(words.getFirst())) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      return false;
    }
  }
}
