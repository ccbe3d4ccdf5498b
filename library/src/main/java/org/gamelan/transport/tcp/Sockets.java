package org.gamelan.transport.tcp;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import jdk.net.ExtendedSocketOptions;

/** What every connection has in common. */
final class Sockets {
  private static final int PROBES = 4;

  /** The most that Linux takes for a keep-alive interval. */
  private static final int MOST_SECONDS = 32767;

  private Sockets() {}

  /** From here on the channel never blocks, so an interrupt does not close it. */
  static void prepare(SocketChannel channel, Duration hostTimeout) throws IOException {
    channel.configureBlocking(false);
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    keepAlive(channel, hostTimeout);
  }

  /**
   * The kernels probe a silent connection, and answer for a process that a debugger has stopped.
   */
  static void keepAlive(SocketChannel channel, Duration hostTimeout) throws IOException {
    int step = Math.clamp(hostTimeout.toSeconds() / (PROBES + 1), 1, MOST_SECONDS);
    channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
    channel.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, step);
    channel.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, step);
    channel.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
  }

  /** Whether the other end's kernel ended the connection, as against its host falling silent. */
  static boolean wasReset(IOException failure) {
    return String.valueOf(failure.getMessage()).contains("reset");
  }

  static void close(Closeable closeable) {
    try {
      closeable.close();
    } catch (IOException e) {
      // The descriptor is gone either way.
    }
  }
}
