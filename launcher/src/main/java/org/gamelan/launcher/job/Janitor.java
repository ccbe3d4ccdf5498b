package org.gamelan.launcher.job;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import org.gamelan.launcher.Platform;
import org.jspecify.annotations.Nullable;

/**
 * A small shell that cleans up if the launcher is killed outright, which it learns from the end of
 * its input. Java ranks halt by themselves; it is there for other programs, and for files.
 */
final class Janitor implements AutoCloseable {
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      ranks=' '
      while read -r change pid; do
        case $change in
          +) ranks="$ranks$pid " ;;
          -) ranks="${ranks%% $pid *} ${ranks#* $pid }" ;;
        esac
      done
      end() {
        set -- "$1" $(pgrep -P "$1")
        kill -9 "$1"
        shift
        for child; do end "$child"; done
      }
      for pid in $ranks; do end "$pid"; done
      rm -rf "$1"
      """;

  /** Null on Windows, which has no such shell. */
  private final @Nullable Process shell;

  Janitor(Path scratch) throws IOException {
    shell =
        Platform.WINDOWS
            ? null
            : new ProcessBuilder("/bin/sh", "-c", SCRIPT, "gamelan-janitor", scratch.toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
  }

  boolean is(ProcessHandle process) {
    return shell != null && process.pid() == shell.pid();
  }

  void watch(Process rank) {
    tell("+ " + rank.pid());
  }

  /** The id of a process that has ended may be given to a stranger. */
  void forget(Process rank) {
    tell("- " + rank.pid());
  }

  private synchronized void tell(String line) {
    if (shell == null) {
      return;
    }
    try {
      shell.getOutputStream().write((line + "\n").getBytes(US_ASCII));
      shell.getOutputStream().flush();
    } catch (IOException e) {
      // The job can do without a janitor that someone has killed.
    }
  }

  @Override
  public void close() {
    if (shell == null) {
      return;
    }
    shell.destroyForcibly();
    try {
      shell.waitFor();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
