package org.gamelan.os;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import org.gamelan.error.MpiException;
import org.gamelan.settings.Setting;

/**
 * A connection that lasts as long as the process, and that interrupts do not disturb. One thread at
 * a time may read, one may write, and one may wait.
 */
public interface StreamSocket {
  /** Connects to the Unix socket at that path. */
  static StreamSocket connect(String path) throws IOException {
    return mayCallLinux()
        ? new LinuxSocket(path)
        : new PortableSocket(UnixDomainSocketAddress.of(path));
  }

  /** Connects over TCP. */
  static StreamSocket connect(InetSocketAddress address) throws IOException {
    return new PortableSocket(address);
  }

  /** Leaves {@link Os#CURRENT} alone, since the program may yet change its setting. */
  private static boolean mayCallLinux() {
    try {
      return Libc.Platform.SUPPORTED && Setting.OS.value().equals("auto");
    } catch (MpiException badSetting) {
      return false; // Starting MPI reports it.
    }
  }

  /** Returns at once, with the number of bytes that had arrived; -1 after the last. */
  int read(byte[] into) throws IOException;

  /** Returns at once, with the number of bytes from the offset on that there was room for. */
  int write(byte[] from, int offset) throws IOException;

  /** Waits until there is something to read, for at most that time. May return early. */
  void awaitInput(int millis) throws IOException;
}
