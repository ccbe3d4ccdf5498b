package org.gamelan.launcher.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Carries the ranks' standard output and error to the launcher's own. */
public final class JobOutput {
  private static final long TICK_MILLIS = 50;

  /** How many ticks to wait for a stream that a rank's background process holds open. */
  private static final int LINGER_TICKS = 20;

  private final boolean tagged;
  private final Consumer<IOException> onWriteFailure;
  private final LineMerger out = mergerTo(FileDescriptor.out);
  private final LineMerger err = goToSamePlace() ? out : mergerTo(FileDescriptor.err);
  private final List<LineMerger> mergers = out == err ? List.of(out) : List.of(out, err);
  private final ConcurrentLinkedQueue<Thread> pumps = new ConcurrentLinkedQueue<>();
  private final AtomicInteger writing = new AtomicInteger();

  /** Output whose lines, if tagged, begin with their rank and stream. */
  public JobOutput(boolean tagged, Consumer<IOException> onWriteFailure) {
    this.tagged = tagged;
    this.onWriteFailure = onWriteFailure;
    for (LineMerger merger : mergers) {
      Thread.ofPlatform().daemon().name("output-timer").start(() -> tick(merger));
    }
  }

  /** Whether a rank's two streams should share one pipe, which keeps their lines in order. */
  public boolean wantsOnePipe() {
    return out == err && !tagged;
  }

  /** Starts to carry the output of a rank. */
  public void carry(int rank, InputStream stdout, InputStream stderr) {
    startPump(rank, "stdout", stdout, out);
    if (!wantsOnePipe()) {
      startPump(rank, "stderr", stderr, err);
    }
  }

  /** Shows all that the ranks wrote before they ended, however slow the reader is. */
  public void drain() throws InterruptedException {
    int ticksLeft = LINGER_TICKS;
    for (Thread pump : pumps) {
      while (pump.isAlive() && ticksLeft > 0) {
        pump.join(TICK_MILLIS);
        if (pump.isAlive() && writing.get() == 0) {
          ticksLeft--;
        }
      }
    }
    for (LineMerger merger : mergers) {
      try {
        merger.finish();
      } catch (IOException e) {
        onWriteFailure.accept(e);
      }
    }
  }

  /** Writes the launcher's own lines to standard error. */
  public void report(String text) {
    try {
      err.say((text + "\n").getBytes(System.err.charset()));
    } catch (IOException e) {
      System.err.println(text);
    }
  }

  private void startPump(int rank, String name, InputStream from, LineMerger to) {
    Source source = to.newSource(tagged ? "[1," + rank + "]<" + name + ">:" : "", rank == 0);
    pumps.add(Thread.ofPlatform().daemon().name(name + rank).start(() -> pump(from, source, to)));
  }

  private void pump(InputStream from, Source source, LineMerger to) {
    var chunk = new byte[32 * 1024];
    try {
      for (int count = read(from, chunk); count >= 0; count = read(from, chunk)) {
        writing.incrementAndGet();
        try {
          to.write(source, chunk, count);
        } finally {
          writing.decrementAndGet();
        }
      }
      to.end(source);
    } catch (IOException e) {
      onWriteFailure.accept(e);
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

  private void tick(LineMerger merger) {
    try {
      while (true) {
        Thread.sleep(TICK_MILLIS);
        merger.tick();
      }
    } catch (IOException e) {
      onWriteFailure.accept(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static LineMerger mergerTo(FileDescriptor descriptor) {
    return new LineMerger(new FileOutputStream(descriptor), () -> System.nanoTime() / 1_000_000);
  }

  /** On a terminal, or after {@code 2>&1}, a line of one stream could break into the other's. */
  private static boolean goToSamePlace() {
    try {
      return Files.isSameFile(Path.of("/dev/stdout"), Path.of("/dev/stderr"));
    } catch (IOException e) {
      return false;
    }
  }
}
