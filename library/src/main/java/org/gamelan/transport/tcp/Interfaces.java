package org.gamelan.transport.tcp;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InterfaceAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;

/** Chooses the addresses at which a rank can be reached, the best first. */
public final class Interfaces {
  /** A card must stay short, and a peer tries each address in turn. */
  private static final int MOST = 6;

  /** InfiniBand, Omni-Path and Slingshot. */
  private static final List<String> FABRICS = List.of("ib", "opa", "hsn");

  /** Bridges for containers and virtual machines, which have the same address on every host. */
  private static final List<String> BRIDGES =
      List.of("docker", "virbr", "br-", "cni", "podman", "lxcbr", "lxdbr", "vmnet", "vboxnet");

  /** One address of an interface, and the length of its subnet's prefix. */
  public record Address(String device, InetAddress address, int prefix) {
    boolean sharesSubnetWith(InetAddress other) {
      return inSubnet(other, address, prefix);
    }

    @Override
    public String toString() {
      return device + " " + address.getHostAddress().replaceFirst("%.*", "") + "/" + prefix;
    }
  }

  private Interfaces() {}

  /** What a job on several hosts uses here. Throws if the setting leaves nothing. */
  public static List<Address> chosen() {
    return choose(all(), Setting.INTERFACES.value(), false);
  }

  /** Like {@link #chosen}, but empty where that throws. */
  static List<Address> chosenIfAny() {
    try {
      return chosen();
    } catch (MpiException none) {
      return List.of();
    }
  }

  /** What a job on one machine uses. */
  static List<Address> loopback() {
    return choose(all(), Setting.INTERFACES.value(), true);
  }

  static List<Address> choose(List<Address> all, String setting, boolean loopback) {
    List<String> words =
        Stream.of(setting.toLowerCase(Locale.ROOT).split("[,\\s]+"))
            .filter(word -> !word.isEmpty())
            .toList();
    List<String> wanted = words.stream().filter(word -> !word.startsWith("^")).toList();
    List<String> banned =
        words.stream().filter(word -> word.startsWith("^")).map(w -> w.substring(1)).toList();
    List<Address> candidates =
        all.stream()
            .filter(a -> a.address.isLoopbackAddress() == loopback)
            .filter(a -> !a.address.isLinkLocalAddress() || a.address instanceof Inet4Address)
            .toList();
    List<Address> chosen =
        candidates.stream()
            .filter(a -> wanted.isEmpty() || position(a, wanted) < wanted.size())
            .filter(a -> position(a, banned) == banned.size())
            .sorted(
                Comparator.comparingInt((Address a) -> position(a, wanted))
                    .thenComparingInt(Interfaces::kind)
                    .thenComparingInt(a -> a.address.getAddress().length)
                    .thenComparing(Address::device))
            .limit(MOST)
            .toList();
    if (loopback && chosen.isEmpty() && !words.isEmpty()) {
      // The setting is meant for the way between hosts.
      return choose(all, "", true);
    } else if (chosen.isEmpty()) {
      throw TcpErrors.noInterface(setting, candidates);
    }
    return loopback ? chosen.subList(0, 1) : chosen;
  }

  static List<Address> all() {
    try {
      var all = new ArrayList<Address>();
      for (NetworkInterface device : NetworkInterface.networkInterfaces().toList()) {
        if (device.isUp()) {
          for (InterfaceAddress a : device.getInterfaceAddresses()) {
            all.add(new Address(device.getName(), a.getAddress(), a.getNetworkPrefixLength()));
          }
        }
      }
      return all;
    } catch (SocketException e) {
      throw TcpErrors.cannotListen("its interfaces", e);
    }
  }

  private static int kind(Address address) {
    if (FABRICS.stream().anyMatch(address.device::startsWith)) {
      return 0;
    }
    boolean bridge = BRIDGES.stream().anyMatch(address.device::startsWith);
    return bridge || address.address.isLinkLocalAddress() ? 2 : 1;
  }

  private static int position(Address address, List<String> patterns) {
    int position = 0;
    while (position < patterns.size() && !matches(address, patterns.get(position))) {
      position++;
    }
    return position;
  }

  private static boolean matches(Address address, String pattern) {
    if (!pattern.contains("/")) {
      String device = address.device.toLowerCase(Locale.ROOT);
      return pattern.endsWith("*")
          ? device.startsWith(pattern.substring(0, pattern.length() - 1))
          : device.equals(pattern);
    }
    try {
      String[] parts = pattern.split("/", 2);
      return inSubnet(
          address.address, InetAddress.ofLiteral(parts[0]), Integer.parseUnsignedInt(parts[1]));
    } catch (IllegalArgumentException e) {
      throw TcpErrors.badSubnet(pattern);
    }
  }

  private static boolean inSubnet(InetAddress address, InetAddress subnet, int prefix) {
    byte[] one = address.getAddress();
    byte[] other = subnet.getAddress();
    return one.length == other.length
        && new BigInteger(1, one).xor(new BigInteger(1, other)).bitLength()
            <= Math.max(0, Byte.SIZE * one.length - prefix);
  }
}
