package org.gamelan.transport.tcp;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ports that a rank may listen on. Port 0 stands for any free one. */
record PortRange(int first, int last) {
  private static final int HIGHEST = 65535;

  static PortRange parse(String setting) {
    if (setting.isEmpty()) {
      return new PortRange(0, 0);
    }
    Matcher range = Pattern.compile("(\\d{1,5})\\s*[-:]\\s*(\\d{1,5})").matcher(setting);
    if (range.matches()) {
      int first = Integer.parseInt(range.group(1));
      int last = Integer.parseInt(range.group(2));
      if (first >= 1 && first <= last && last <= HIGHEST) {
        return new PortRange(first, last);
      }
    }
    throw TcpErrors.badPorts(setting);
  }
}
