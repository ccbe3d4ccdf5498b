package org.gamelan.transport.tcp;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A connection on which two processes that have proved a secret trade a few blocks of bytes. */
public final class Conversation implements AutoCloseable {
  /** Enough for the cards of a million processes. */
  public static final int LONGEST = 1 << 28;

  static final long TICK_MILLIS = 20;

  private final SocketChannel channel;
  private final Runnable patience;
  private @Nullable SelectionKey key;

  private interface Opening {
    void run(Conversation conversation) throws IOException;
  }

  private Conversation(SocketChannel channel, Runnable patience) {
    this.channel = channel;
    this.patience = patience;
  }

  /** Tells a caller that it is its turn. Throws if it has given up. */
  static Conversation invite(SocketChannel caller, Runnable patience) throws IOException {
    return open(caller, patience, it -> it.move(ByteBuffer.allocate(1), ByteBuffer.allocate(1)));
  }

  /** Waits for {@link #invite}, and takes it up. */
  static Conversation await(SocketChannel channel, Runnable patience) throws IOException {
    return open(
        channel,
        patience,
        it -> {
          it.move(ByteBuffer.allocate(0), ByteBuffer.allocate(1));
          it.move(ByteBuffer.allocate(1), ByteBuffer.allocate(0));
        });
  }

  private static Conversation open(SocketChannel channel, Runnable patience, Opening opening)
      throws IOException {
    var conversation = new Conversation(channel, patience);
    try {
      opening.run(conversation);
      return conversation;
    } catch (IOException | RuntimeException e) {
      conversation.close();
      throw e;
    }
  }

  /** Gives a block, and returns the one that the other end gives. */
  public byte[] trade(byte[] own) throws IOException {
    var length = ByteBuffer.allocate(Integer.BYTES);
    move(ByteBuffer.allocate(Integer.BYTES).putInt(0, own.length), length);
    if (Integer.compareUnsigned(length.getInt(0), LONGEST) > 0) {
      throw new IOException("the other end speaks another version of the protocol");
    }
    var theirs = ByteBuffer.allocate(length.getInt(0));
    move(ByteBuffer.wrap(own), theirs);
    return theirs.array();
  }

  private void move(ByteBuffer out, ByteBuffer in) throws IOException {
    while (true) {
      channel.write(out);
      if (in.hasRemaining() && channel.read(in) < 0) {
        throw new EOFException("the other end has closed it, or has ended");
      }
      int wanted =
          (out.hasRemaining() ? SelectionKey.OP_WRITE : 0)
              | (in.hasRemaining() ? SelectionKey.OP_READ : 0);
      if (wanted == 0) {
        return;
      } else if (key == null) {
        key = channel.register(Selector.open(), 0);
      }
      if (key.interestOps(wanted).selector().select(_ -> {}, TICK_MILLIS) == 0) {
        patience.run();
      }
    }
  }

  @Override
  public void close() {
    if (key != null) {
      Sockets.close(key.selector());
    }
    Sockets.close(channel);
  }
}
