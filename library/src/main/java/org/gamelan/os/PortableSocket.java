package org.gamelan.os;

import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;

/** A channel that never blocks, because an interrupt closes one that a thread is blocked in. */
final class PortableSocket implements StreamSocket {
  private final SocketChannel channel;
  private final Selector readable;

  PortableSocket(SocketAddress address) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      channel = SocketChannel.open(address);
      channel.configureBlocking(false);
      readable = Selector.open();
      channel.register(readable, SelectionKey.OP_READ);
    } finally {
      restore(interrupted);
    }
  }

  @Override
  public int read(byte[] into) throws IOException {
    return channel.read(ByteBuffer.wrap(into));
  }

  @Override
  public int write(byte[] from, int offset) throws IOException {
    return channel.write(ByteBuffer.wrap(from, offset, from.length - offset));
  }

  @Override
  public void awaitInput(int millis) throws IOException {
    boolean interrupted = Thread.interrupted();
    try {
      readable.select(millis);
      readable.selectedKeys().clear();
    } finally {
      restore(interrupted);
    }
  }

  private static void restore(boolean interrupted) {
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
