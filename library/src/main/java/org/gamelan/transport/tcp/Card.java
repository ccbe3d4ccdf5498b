package org.gamelan.transport.tcp;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What it takes to reach one process. Whoever holds it is let in. */
record Card(Secret secret, String hostName, List<InetSocketAddress> addresses) {
  private static final String BETWEEN = ",";

  static Card parse(String text) {
    String[] fields = text.split(BETWEEN, -1);
    var addresses = new ArrayList<InetSocketAddress>();
    for (int i = 2; i + 1 < fields.length; i += 2) {
      addresses.add(
          new InetSocketAddress(InetAddress.ofLiteral(fields[i]), Integer.parseInt(fields[i + 1])));
    }
    if (addresses.isEmpty()) {
      throw new IllegalArgumentException("no address");
    }
    return new Card(Secret.parse(fields[0]), fields[1], List.copyOf(addresses));
  }

  /** The card as one word. */
  String text() {
    var text = new StringJoiner(BETWEEN).add(secret.text());
    text.add(hostName.replaceAll("[^\\w.-]", "_"));
    for (InetSocketAddress address : addresses) {
      // A scope names an interface of this host, which means nothing elsewhere.
      text.add(address.getAddress().getHostAddress().replaceFirst("%.*", ""));
      text.add(Integer.toString(address.getPort()));
    }
    return text.toString();
  }
}
