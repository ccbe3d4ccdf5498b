package org.gamelan.launcher;

import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** What the commands need to know about the system that they run on. */
public final class Platform {
  private static final String NAME = System.getProperty("os.name", "");

  public static final boolean LINUX = NAME.equals("Linux");
  public static final boolean WINDOWS = NAME.startsWith("Windows");

  private Platform() {}

  /** This host's name. The JDK's way to it asks the name service, which can take seconds. */
  public static String hostName() {
    if (WINDOWS) {
      return System.getenv().getOrDefault("COMPUTERNAME", "localhost");
    }
    try {
      Process uname = new ProcessBuilder("uname", "-n").start();
      return new String(uname.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    } catch (IOException e) {
      return "localhost";
    }
  }

  /** The file name of a tool of the JDK. */
  public static String executable(String tool) {
    return WINDOWS ? tool + ".exe" : tool;
  }
}
