package org.gamelan.system.install;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import org.gamelan.system.Command;

/** A user who is not root, and whose home starts empty. */
record Newcomer(Path home) {
  private static final int NOBODY = 65534;

  static Newcomer at(Path home) throws IOException {
    Files.createDirectory(home);
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    return new Newcomer(home);
  }

  /** A command that runs at home: as nobody if the tests run as root. */
  Command command(Object... words) {
    Command command = Command.of("env", "-u", "XDG_CACHE_HOME", "-u", "GAMELAN_NO_BUILD");
    if (new UnixSystem().getUid() == 0) {
      command.with("setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups");
    }
    return command.with(words).in(home).env("HOME", home).limit(Duration.ofMinutes(5));
  }
}
