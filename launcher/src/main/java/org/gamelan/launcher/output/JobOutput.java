package org.gamelan.launcher.output;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Carries the ranks' standard output and error to the launcher's own. */
public final class JobOutput implements RankOutput {
  private static final long TICK_MILLIS = 50;

  private final boolean tagged;
  private final Optional<RankFiles> files;
  private final Consumer<IOException> onWriteFailure;
  private final LineMerger out;
  private final LineMerger err;
  private final int job;
  private final Pumps pumps;

  /** Output whose lines, if tagged, begin with their rank and stream; or that goes to files. */
  public JobOutput(
      boolean tagged, Optional<RankFiles> files, Consumer<IOException> onWriteFailure) {
    this.tagged = tagged;
    this.files = files;
    this.onWriteFailure = onWriteFailure;
    pumps = new Pumps(onWriteFailure);
    out = mergerTo(FileDescriptor.out);
    err = goToSamePlace() ? out : mergerTo(FileDescriptor.err);
    job = 1;
    for (LineMerger merger : mergers()) {
      Thread.ofPlatform().daemon().name("output-timer").start(() -> tick(merger));
    }
  }

  private JobOutput(JobOutput first, int job) {
    tagged = first.tagged;
    files = first.files;
    onWriteFailure = first.onWriteFailure;
    pumps = new Pumps(onWriteFailure);
    out = first.out;
    err = first.err;
    this.job = job;
  }

  /** The output of a spawned job, which goes to the same places. The first job is number 1. */
  public JobOutput ofJob(int number) {
    return new JobOutput(this, number);
  }

  private List<LineMerger> mergers() {
    return out == err ? List.of(out) : List.of(out, err);
  }

  @Override
  public boolean wantsOnePipe() {
    return out == err && !tagged && files.isEmpty();
  }

  @Override
  public void carry(int rank, InputStream stdout, InputStream stderr) {
    startPump(rank, "stdout", stdout, out);
    if (!wantsOnePipe()) {
      startPump(rank, "stderr", stderr, err);
    }
  }

  /** Shows all that the ranks wrote before they ended, however slow the reader is. */
  public void drain() throws InterruptedException {
    pumps.drain();
    for (LineMerger merger : mergers()) {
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
    if (files.isPresent()) {
      try {
        files.get().carry(job, rank, name, from, pumps);
      } catch (IOException e) {
        pumps.giveUp(from, e);
      }
      return;
    }
    Source source =
        to.newSource(
            tagged ? "[" + job + "," + rank + "]<" + name + ">:" : "", job == 1 && rank == 0);
    pumps.start(
        name + rank, from, (chunk, count) -> to.write(source, chunk, count), () -> to.end(source));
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
