package org.gamelan.launcher.remote;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.gamelan.launcher.output.Pumps;

/**
 * Numbered streams of bytes over one link. A stream that nobody reads stops its own writer, and
 * holds up nothing else.
 */
public final class Streams {
  /** How many pieces of one stream may be on their way or unread. */
  private static final int WINDOW = 8;

  private static final byte[] END = {};

  private final Consumer<Message> link;
  private final Map<Integer, Incoming> incoming = new ConcurrentHashMap<>();
  private final Map<Integer, Semaphore> windows = new ConcurrentHashMap<>();
  private volatile boolean isOver;

  Streams(Consumer<Message> link) {
    this.link = link;
  }

  /** The reading end of a stream. Once it is closed, what comes is dropped. */
  public InputStream reader(int stream) {
    return incoming(stream);
  }

  /** Sends a piece of a stream, first waiting while the reader is too far behind. */
  public void write(int stream, byte[] bytes, int count) throws InterruptedException {
    Semaphore window = window(stream);
    if (count > 0 && !isOver) {
      window.acquire();
      link.accept(new Message(Message.Kind.DATA, stream, 0, Arrays.copyOf(bytes, count)));
    }
  }

  /** The writing end of a stream. */
  public OutputStream writer(int stream) {
    return new BufferedOutputStream(new Outgoing(stream), 32 * 1024);
  }

  /** Says that a stream has no more. */
  public void end(int stream) {
    link.accept(new Message(Message.Kind.DATA, stream, 0, END));
  }

  void arrived(int stream, byte[] piece) {
    incoming(stream).add(piece);
  }

  void taken(int stream) {
    window(stream).release();
  }

  /** The other side is gone: readers get what has come and then the end, and writers never wait. */
  void endAll() {
    isOver = true;
    windows.values().forEach(Semaphore::release);
    incoming.values().forEach(stream -> stream.add(END));
  }

  private Incoming incoming(int stream) {
    return incoming.computeIfAbsent(stream, Incoming::new);
  }

  private Semaphore window(int stream) {
    return windows.computeIfAbsent(stream, _ -> new Semaphore(WINDOW));
  }

  private final class Outgoing extends OutputStream {
    private final int stream;

    Outgoing(int stream) {
      this.stream = stream;
    }

    @Override
    public void write(int one) throws IOException {
      write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      try {
        Streams.this.write(stream, Arrays.copyOfRange(bytes, offset, offset + length), length);
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
    }

    @Override
    public void close() {
      end(stream);
    }
  }

  private final class Incoming extends InputStream implements Pumps.Queued {
    private final Message taken;
    private final BlockingQueue<byte[]> pieces = new LinkedBlockingQueue<>();
    private ByteBuffer current = ByteBuffer.allocate(0);
    private boolean ended;
    private boolean closed;

    Incoming(int stream) {
      taken = Message.of(Message.Kind.TAKEN, stream, 0);
    }

    synchronized void add(byte[] piece) {
      if (closed) {
        link.accept(taken);
      } else {
        pieces.add(piece);
      }
    }

    @Override
    public int read() throws IOException {
      var one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (!ended && !current.hasRemaining()) {
        try {
          current = ByteBuffer.wrap(pieces.take());
        } catch (InterruptedException e) {
          throw new InterruptedIOException();
        }
        ended = !current.hasRemaining();
        link.accept(taken);
      }
      int count = Math.min(length, current.remaining());
      current.get(into, offset, count);
      return ended ? -1 : count;
    }

    @Override
    public synchronized void close() {
      closed = true;
      while (pieces.poll() != null) {
        link.accept(taken);
      }
    }
  }
}
