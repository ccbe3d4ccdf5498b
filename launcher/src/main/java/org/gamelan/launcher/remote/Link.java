package org.gamelan.launcher.remote;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.gamelan.launcher.Installation;

/**
 * Messages both ways between the launcher and an agent, over the standard streams of a remote
 * shell. Each side sends signs of life, and notices when the other's stop.
 */
public final class Link {
  /** Hears the other side. */
  public interface Listener {
    /** Called for one message after another. It must not wait. */
    void heard(Message message);

    /** Called once, when the stream has ended or when nothing has come for too long. */
    void lost(boolean isSilent);
  }

  private static final int PULSES_PER_PATIENCE = 20;
  private static final Message PULSE = Message.of(Message.Kind.PULSE, 0, 0);

  private final BufferedReader in;
  private final OutputStream out;
  private final Duration patience;
  private final BlockingQueue<Optional<Message>> queue = new LinkedBlockingQueue<>();
  private final Streams streams = new Streams(this::send);
  private final AtomicInteger missedPulses = new AtomicInteger();
  private final AtomicBoolean isLost = new AtomicBoolean();

  /** A link that holds back what is sent until it runs. */
  public Link(InputStream in, OutputStream out, Duration patience) {
    this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
    this.out = new BufferedOutputStream(out, 64 * 1024);
    this.patience = patience;
  }

  /** The message by which an agent opens. */
  public static Message hello() {
    return Message.of(Message.Kind.HELLO, 0, 0, Installation.version());
  }

  public Streams streams() {
    return streams;
  }

  /** Never waits. Any thread may call it. */
  public void send(Message message) {
    if (!isLost.get()) {
      queue.add(Optional.of(message));
    }
  }

  /** Ends this side's stream, after what has been sent. */
  public void hangUp() {
    queue.add(Optional.empty());
  }

  /** Waits for the next message; empty at the end of the stream. */
  Optional<Message> receive(Consumer<String> otherLines) {
    try {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        Optional<Message> message = Message.parse(line);
        if (message.isPresent()) {
          return message;
        }
        otherLines.accept(line);
      }
    } catch (IOException closedWithItsProcess) {
      // The same as its end.
    }
    return Optional.empty();
  }

  /** Sends and receives from now on, on threads of its own. */
  public void open(Listener listener) {
    Thread.ofPlatform().daemon().name("link-out").start(this::write);
    Thread.ofPlatform().daemon().name("link-in").start(() -> read(listener));
    Thread.ofPlatform().daemon().name("link-pulse").start(() -> pulse(listener));
  }

  private void read(Listener listener) {
    try {
      for (var next = receive(_ -> {}); next.isPresent(); next = receive(_ -> {})) {
        missedPulses.set(0);
        Message message = next.get();
        switch (message.kind()) {
          case PULSE -> {}
          case DATA -> streams.arrived(message.subject(), message.bytes());
          case TAKEN -> streams.taken(message.subject());
          default -> listener.heard(message);
        }
      }
    } finally {
      lose(listener, false);
    }
  }

  private void write() {
    try (out) {
      for (var next = queue.take(); next.isPresent(); next = queue.take()) {
        out.write(next.get().line().getBytes(US_ASCII));
        if (queue.isEmpty()) {
          out.flush();
        }
      }
    } catch (IOException | InterruptedException e) {
      // The reader sees the end too, or the silence.
    }
  }

  /** Counts pulses and not time, so that a job that a scheduler suspends as a whole goes on. */
  private void pulse(Listener listener) {
    try {
      while (!isLost.get() && missedPulses.getAndIncrement() <= PULSES_PER_PATIENCE) {
        send(PULSE);
        Thread.sleep(patience.dividedBy(PULSES_PER_PATIENCE));
      }
      lose(listener, true);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void lose(Listener listener, boolean isSilent) {
    if (!isLost.getAndSet(true)) {
      streams.endAll();
      listener.lost(isSilent);
    }
  }
}
