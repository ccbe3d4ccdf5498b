package org.gamelan.launcher.job;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.gamelan.launcher.Platform;

/**
 * The launcher's standard input, to be sent to another host. Reading a terminal would stop a job
 * that runs in its background, so that waits until the job is in the foreground.
 */
final class ForegroundInput extends FileInputStream {
  private static final long PAUSE_NANOS = 500_000_000;

  ForegroundInput() {
    super(FileDescriptor.in);
  }

  @Override
  public int read(byte[] into) throws IOException {
    while (isInBackground()) {
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return super.read(into);
  }

  private static boolean isInBackground() throws IOException {
    if (!Platform.LINUX
        || !Files.readSymbolicLink(Path.of("/proc/self/fd/0"))
            .toString()
            .matches("/dev/(pts/|tty).*")) {
      return false;
    }
    String status = Files.readString(Path.of("/proc/self/stat"), ISO_8859_1);
    String[] fields = status.substring(status.lastIndexOf(')') + 2).split(" ", -1);
    String group = fields[2];
    String foregroundGroup = fields[5];
    return !foregroundGroup.equals("-1") && !foregroundGroup.equals(group);
  }
}
