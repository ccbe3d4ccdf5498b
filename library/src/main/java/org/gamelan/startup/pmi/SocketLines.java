package org.gamelan.startup.pmi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.gamelan.error.MpiException;
import org.gamelan.os.StreamSocket;
import org.jspecify.annotations.Nullable;

/** Lines over a socket that this process has connected. */
final class SocketLines implements LineChannel {
  private static final long WATCH_PERIOD_NANOS = 200_000_000;
  private static final long TOLERANT_PERIOD_NANOS = 10_000_000;
  private static final long FULL_SOCKET_PAUSE_NANOS = 100_000;

  /** The watcher may take in the line that a receiver is waiting for. */
  private static final int LONGEST_WAIT_MILLIS = 50;

  private final StreamSocket socket;
  private final byte[] chunk = new byte[8192];
  private final StringBuilder arrived = new StringBuilder();
  private final Object sending = new Object();
  private volatile @Nullable Supplier<String> reply;
  private volatile boolean questioned;
  private final Queue<Integer> deaths = new ConcurrentLinkedQueue<>();
  private volatile @Nullable IntConsumer mourner;

  SocketLines(StreamSocket socket) {
    this.socket = socket;
  }

  @Override
  public void send(String line) {
    byte[] bytes = line.concat("\n").getBytes(US_ASCII);
    synchronized (sending) {
      try {
        for (int sent = 0, count; sent < bytes.length; sent += count) {
          count = socket.write(bytes, sent);
          if (count == 0) {
            LockSupport.parkNanos(FULL_SOCKET_PAUSE_NANOS);
          }
        }
      } catch (IOException e) {
        throw Halt.orphaned();
      }
    }
  }

  @Override
  public String receive() {
    String line = receiveUnlessClosed();
    if (line == null) {
      throw Halt.orphaned();
    }
    return line;
  }

  @Override
  public void whenQuestioned(Supplier<String> newReply) {
    reply = newReply;
  }

  @Override
  public void whenRankDies(IntConsumer action) {
    mourner = action;
  }

  /** Waits for the next line; null if the launcher closes the connection instead. */
  @Nullable String receiveUnlessClosed() {
    try {
      while (true) {
        boolean open = collect();
        String line = takeLine();
        if (line != null || !open) {
          return line;
        }
        socket.awaitInput(LONGEST_WAIT_MILLIS);
      }
    } catch (IOException e) {
      return null;
    }
  }

  /**
   * Halts this process soon after the launcher dies. The watcher polls: a JVM takes 300 ms longer
   * to exit while one of its threads is blocked in a system call.
   */
  void haltWithLauncher() {
    var watcher =
        new Thread("gamelan-launcher-watch") {
          @Override
          public void run() {
            do {
              answer();
              mourn();
              Thread.interrupted();
              LockSupport.parkNanos(mourner == null ? WATCH_PERIOD_NANOS : TOLERANT_PERIOD_NANOS);
            } while (collect());
            throw Halt.orphaned();
          }
        };
    watcher.setDaemon(true);
    watcher.start();
  }

  private void answer() {
    Supplier<String> current = reply;
    if (questioned && current != null) {
      questioned = false;
      // On a thread of its own, so that a rank in any state still halts with its launcher.
      Thread.ofPlatform().daemon().name("gamelan-answer").start(() -> send(current.get()));
    }
  }

  private void mourn() {
    IntConsumer action = mourner;
    while (action != null && !deaths.isEmpty()) {
      try {
        action.accept(deaths.remove());
      } catch (MpiException e) {
        // The rank has stopped, and its calls say why.
      }
    }
  }

  /** Takes in what has arrived, and says whether the connection is still open. */
  private synchronized boolean collect() {
    try {
      int count;
      while ((count = socket.read(chunk)) > 0) {
        arrived.append(new String(chunk, 0, count, US_ASCII));
      }
      String question = PmiMessage.DESCRIBE.concat("\n");
      for (int at; (at = arrived.indexOf(question)) >= 0; questioned = true) {
        arrived.delete(at, at + question.length());
      }
      for (int at, end;
          (at = arrived.indexOf(PmiMessage.DIED)) >= 0
              && (end = arrived.indexOf("\n", at)) >= 0; ) {
        deaths.add(Integer.parseInt(arrived, at + PmiMessage.DIED.length(), end, 10));
        arrived.delete(at, end + 1);
      }
      return count == 0;
    } catch (IOException e) {
      return false;
    }
  }

  private synchronized @Nullable String takeLine() {
    int end = arrived.indexOf("\n");
    if (end < 0) {
      return null;
    }
    String line = arrived.substring(0, end);
    arrived.delete(0, end + 1);
    return line;
  }
}
