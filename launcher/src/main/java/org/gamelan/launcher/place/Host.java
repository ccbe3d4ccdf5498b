package org.gamelan.launcher.place;

import org.gamelan.launcher.Platform;
import org.jspecify.annotations.Nullable;

/**
 * A machine that ranks run on.
 *
 * @param name as the user wrote it; empty for this machine, however it was named
 * @param user whom to log in as; empty to leave that to the remote shell
 * @param port the remote shell's port; 0 likewise
 */
public record Host(String name, String user, int port) {
  public static final Host LOCAL = named("");

  public static Host named(String name) {
    return new Host(name, "", 0);
  }

  public boolean isLocal() {
    return name.isEmpty();
  }

  /** Written out, since a record's own would add 10 ms to every job's start. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Host host
        && name.equals(host.name)
        && user.equals(host.user)
        && port == host.port;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  /** Its name in a report. */
  public String title() {
    return isLocal() ? Platform.hostName() : name;
  }
}
