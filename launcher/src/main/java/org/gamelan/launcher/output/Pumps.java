package org.gamelan.launcher.output;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Threads that each copy one stream to its end. */
public final class Pumps {
  /** Takes what a pump has read. */
  public interface Sink {
    void write(byte[] chunk, int count) throws IOException, InterruptedException;
  }

  /** A stream whose reads block no system thread, so that thousands need no more than a few. */
  public interface Queued {}

  private static final long TICK_MILLIS = 50;

  /** How many ticks to wait for a stream that a rank's background process holds open. */
  private static final int LINGER_TICKS = 20;

  private final Consumer<IOException> onWriteFailure;
  private final ConcurrentLinkedQueue<Thread> threads = new ConcurrentLinkedQueue<>();
  private final AtomicInteger writing = new AtomicInteger();

  public Pumps(Consumer<IOException> onWriteFailure) {
    this.onWriteFailure = onWriteFailure;
  }

  /** Starts to copy. {@code end} is closed at the stream's end; the stream, if the sink fails. */
  public void start(String name, InputStream from, Sink to, Closeable end) {
    Thread.Builder builder =
        from instanceof Queued ? Thread.ofVirtual() : Thread.ofPlatform().daemon();
    threads.add(builder.name(name).start(() -> pump(from, to, end)));
  }

  /** Waits for all that has been written to the streams, however slow the sinks are. */
  public void drain() throws InterruptedException {
    int ticksLeft = LINGER_TICKS;
    for (Thread pump : threads) {
      while (pump.isAlive() && ticksLeft > 0) {
        pump.join(TICK_MILLIS);
        if (pump.isAlive() && writing.get() == 0) {
          ticksLeft--;
        }
      }
    }
  }

  private void pump(InputStream from, Sink to, Closeable end) {
    var chunk = new byte[32 * 1024];
    try {
      for (int count = read(from, chunk); count >= 0; count = read(from, chunk)) {
        writing.incrementAndGet();
        try {
          to.write(chunk, count);
        } finally {
          writing.decrementAndGet();
        }
      }
      end.close();
    } catch (IOException e) {
      giveUp(from, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static int read(InputStream from, byte[] chunk) {
    try {
      return from.read(chunk);
    } catch (IOException closedWithItsProcess) {
      return -1;
    }
  }

  /** Reports why a stream has nowhere to go, and closes it, or its writer would wait for ever. */
  void giveUp(InputStream from, IOException cause) {
    onWriteFailure.accept(cause);
    try {
      from.close();
    } catch (IOException e) {
      // Nothing more was to be read from it.
    }
  }
}
