package org.gamelan.launcher.remote;

import java.time.Duration;
import java.util.regex.Pattern;
import org.gamelan.launcher.Installation;
import org.gamelan.launcher.LaunchException;
import org.gamelan.launcher.place.Host;
import org.gamelan.settings.Setting;

/** Why ranks cannot start on another host, and what to try. */
final class RemoteErrors {
  private RemoteErrors() {}

  static LaunchException noShell(RemoteShell shell, Host host) {
    return new LaunchException(
        LaunchException.NOT_FOUND,
        "cannot run %s to reach %s. Install it, or name another command in %s."
            .formatted(shell.words().getFirst(), host.name(), Setting.REMOTE_SHELL.variable()));
  }

  /** The shell has ended before the agent spoke. */
  static LaunchException ended(
      RemoteShell shell, Host host, Installation installation, int status, String said) {
    String name = host.name();
    String trial = "Check that \"" + shell.trial(host) + "\" works without a question.";
    if (status == AgentScript.NO_GAMELAN) {
      return failure(
          "Gamelan is not installed on " + name,
          "",
          "Share or copy %s to the same path there, or put its bin folder on PATH there."
              .formatted(installation.root()));
    } else if (status == AgentScript.NO_JDK) {
      return failure(
          name + " has no JDK 25 or later",
          "",
          "Install one in /usr/lib/jvm or at %s there, or set JAVA_HOME in its login scripts."
              .formatted(System.getProperty("java.home")));
    } else if (mentions(said, "Host key verification failed")) {
      return failure(
          "ssh does not trust the host key of " + name,
          said,
          "Run \"" + shell.trial(host) + "\" once, and check the key that it shows.");
    } else if (mentions(said, "Permission denied \\(|Too many authentication failures")) {
      return failure(
          name + " refused the login",
          said,
          "Ranks need a login without a password: see ssh-keygen and ssh-copy-id. " + trial);
    } else if (mentions(said, "Could not resolve hostname|connect to host|banner exchange")) {
      return failure(
          "cannot reach " + name, said, "Is it spelled right, up, and running sshd? " + trial);
    }
    return failure(
        "%s ended with status %d before it had started Gamelan on %s"
            .formatted(shell.name(), status, name),
        said,
        trial);
  }

  static LaunchException late(RemoteShell shell, Host host, Duration limit, String said) {
    return failure(
        "%s has not answered in %d s".formatted(host.name(), limit.toSeconds()),
        said,
        "Check that \"%s\" ends by itself. If it is only slow, raise %s."
            .formatted(shell.trial(host), Setting.HOST_TIMEOUT.variable()));
  }

  static LaunchException otherVersion(Host host, String version) {
    return failure(
        "%s has Gamelan %s, but this is %s".formatted(host.name(), version, Installation.version()),
        "",
        "Install the same version on all hosts.");
  }

  static LaunchException interrupted(Host host) {
    return new LaunchException(1, "interrupted while waiting for " + host.name() + ".");
  }

  static LaunchException lost(Host host, String said) {
    return failure("lost " + host.name() + " while it made ready", said, "Check that it is up.");
  }

  static LaunchException refused(Host host, int status, String cause, String said) {
    return new LaunchException(status, "on " + host.name() + ", " + cause + indented(said));
  }

  /** What a remote shell printed, to follow a line of a report. */
  static String indented(String said) {
    return said.isBlank() ? "" : "\n" + said.strip().indent(2).stripTrailing();
  }

  private static boolean mentions(String said, String pattern) {
    return Pattern.compile(pattern).matcher(said).find();
  }

  private static LaunchException failure(String cause, String said, String advice) {
    return new LaunchException(
        1, cause + ", so no rank was started." + indented(said) + "\n" + advice);
  }
}
