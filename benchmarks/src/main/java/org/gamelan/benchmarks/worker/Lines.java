package org.gamelan.benchmarks.worker;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** Either end of the connection between the driver and one rank. */
public final class Lines implements Closeable {
  private final SocketChannel channel;
  private final BufferedReader reader;

  /** Takes over a blocking channel. */
  public Lines(SocketChannel channel) {
    this.channel = channel;
    this.reader = new BufferedReader(Channels.newReader(channel, US_ASCII));
  }

  /** Sleeps until a line comes; null when the other end has closed. */
  public @Nullable String read() throws IOException {
    return reader.readLine();
  }

  /** Sends one line. */
  public void write(String line) throws IOException {
    channel.write(ByteBuffer.wrap((line + "\n").getBytes(US_ASCII)));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
