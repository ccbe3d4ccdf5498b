package org.gamelan.launcher.place;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.gamelan.launcher.Platform;
import org.jspecify.annotations.Nullable;

/** Knows the names and addresses of this machine, without asking a name server. */
final class ThisMachine {
  private static final Set<String> LOOPBACK = Set.of("localhost", "localhost.localdomain");

  private @Nullable String hostName;
  private @Nullable Map<String, List<String>> addresses;

  /** The name is in lower case. */
  boolean isNamed(String name) {
    if (LOOPBACK.contains(name) || isOwnAddress(name)) {
      return true;
    }
    if (hostName == null || addresses == null) {
      hostName = Platform.hostName();
      addresses = addressesByName();
    }
    return isSameHost(name, hostName)
        || addresses.getOrDefault(name, List.of()).stream().anyMatch(ThisMachine::isOwnAddress);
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

  private static Map<String, List<String>> addressesByName() {
    Path table =
        Path.of(
            Platform.WINDOWS
                ? System.getenv("SystemRoot") + "/System32/drivers/etc/hosts"
                : "/etc/hosts");
    var addresses = new HashMap<String, List<String>>();
    try {
      for (String line : Files.readAllLines(table, StandardCharsets.ISO_8859_1)) {
        var words =
            List.of(line.split("#", 2)[0].strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        for (String name : words) {
          addresses.computeIfAbsent(name, _ -> new ArrayList<>()).add(words.getFirst());
        }
      }
    } catch (IOException e) {
      // Then it has no other names.
    }
    return addresses;
  }
}
