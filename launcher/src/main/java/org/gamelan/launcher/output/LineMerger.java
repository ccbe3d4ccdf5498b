package org.gamelan.launcher.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the bytes of many sources to one stream, so that no line holds bytes of two.
 *
 * <p>A line is shown before its end if its source pauses, ends or fills its buffer. That source
 * then owns the stream until it ends the line. If others have waited too long for that, the merger
 * ends the line with a newline of its own: the only byte that it ever adds to untagged output.
 */
final class LineMerger {
  static final int BUFFER_LIMIT = 256 * 1024;
  static final long PAUSE_MILLIS = 100;
  static final long PATIENCE_MILLIS = 2000;

  private final OutputStream out;
  private final LongSupplier clock;
  private final List<Source> sources = new ArrayList<>();
  private @Nullable Source owner;

  /** Until when the owner counts as busy writing a line longer than its buffer. */
  private long streamingUntil = Long.MIN_VALUE;

  /** A merger whose clock counts milliseconds. */
  LineMerger(OutputStream out, LongSupplier clock) {
    this.out = new BufferedOutputStream(out, 64 * 1024);
    this.clock = clock;
  }

  synchronized Source newSource(String tag, boolean prompts) {
    var source = new Source(tag.getBytes(US_ASCII), prompts);
    sources.add(source);
    return source;
  }

  /** Takes bytes from a source. Waits while its buffer is full and a long line is going out. */
  synchronized void write(Source source, byte[] data, int count)
      throws IOException, InterruptedException {
    source.append(data, count, clock.getAsLong());
    while (source.length >= BUFFER_LIMIT && isBlocked(source) && isStreaming()) {
      wait(PAUSE_MILLIS);
    }
    boolean full = source.length >= BUFFER_LIMIT;
    if (full || !isBlocked(source)) {
      boolean wasOwner = source == owner;
      boolean longLine = source.wholeLength == 0 && (full || (wasOwner && isStreaming()));
      show(source, source.wholeLength == 0 && (full || wasOwner));
      if (longLine) {
        streamingUntil = clock.getAsLong() + PATIENCE_MILLIS;
      } else if (wasOwner && owner == null) {
        showWaitingLines();
      }
    }
    out.flush();
  }

  /** Notes that a source will write no more. */
  synchronized void end(Source source) throws IOException {
    source.ended = true;
    if (source == owner) {
      showWaitingLines();
      out.flush();
    }
  }

  /** Shows what has waited long enough. To be called several times a second. */
  synchronized void tick() throws IOException {
    long now = clock.getAsLong();
    for (Source source : sources) {
      boolean paused = source.ended || now - source.lastArrival >= PAUSE_MILLIS;
      boolean urgent = source.wholeLength > 0 || (source.prompts && paused);
      boolean overdue = urgent && now - source.waitingSince >= PATIENCE_MILLIS && !isStreaming();
      if (overdue || !isBlocked(source)) {
        show(source, paused || (source.wholeLength == 0 && isDribbling(source, now)));
      }
    }
    out.flush();
  }

  /** Shows everything that is left, the open line first. */
  synchronized void finish() throws IOException {
    if (owner != null) {
      show(owner, true);
    }
    showWaitingLines();
    for (Source source : sources) {
      show(source, true);
    }
    sources.removeIf(source -> source.ended);
    out.flush();
  }

  /** Writes the launcher's own text, on a line of its own. */
  synchronized void say(byte[] text) throws IOException {
    endLine();
    out.write(text);
    out.flush();
  }

  /** A progress bar never pauses and never ends its line. */
  private static boolean isDribbling(Source source, long now) {
    return now - source.waitingSince >= PATIENCE_MILLIS / 2;
  }

  private boolean isBlocked(Source source) {
    return owner != null && owner != source && !owner.ended;
  }

  private boolean isStreaming() {
    return clock.getAsLong() < streamingUntil;
  }

  private void showWaitingLines() throws IOException {
    for (Source source : sources) {
      show(source, false);
    }
    notifyAll();
  }

  private void show(Source source, boolean unfinishedLineToo) throws IOException {
    int count = unfinishedLineToo ? source.length : source.wholeLength;
    if (count == 0) {
      return;
    }
    if (owner != source) {
      endLine();
    }
    for (int start = 0; start < count; ) {
      int end = source.tag.length == 0 ? count : lineEnd(source.bytes, start, count);
      if (owner == null) {
        out.write(source.tag);
      }
      out.write(source.bytes, start, end - start);
      owner = source.bytes[end - 1] == '\n' ? null : source;
      start = end;
    }
    if (owner == null) {
      streamingUntil = Long.MIN_VALUE;
    }
    source.drop(count);
  }

  private void endLine() throws IOException {
    if (owner != null) {
      out.write('\n');
      owner = null;
      streamingUntil = Long.MIN_VALUE;
    }
  }

  private static int lineEnd(byte[] bytes, int start, int limit) {
    int end = start + 1;
    while (end < limit && bytes[end - 1] != '\n') {
      end++;
    }
    return end;
  }
}
