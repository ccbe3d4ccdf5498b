package org.gamelan.messaging;

import java.util.ArrayList;
import java.util.List;
import org.gamelan.os.CallLine;
import org.gamelan.settings.Setting;
import org.jspecify.annotations.Nullable;

/**
 * Which of a rank's requests have not been completed. It holds none of them, nor their buffers.
 * Threads share it without a lock: in a race two requests get one line, and one goes unnoticed.
 */
public final class Ledger {
  private static final int LINES = 64;
  private static final int FIRST_SWEEP = 16;

  /** Past this many pages with open lines, requests are no longer listed. */
  private static final int MOST_PAGES = 4096;

  /**
   * A request that is open.
   *
   * @param ordinal its place among the rank's requests, from 1
   * @param call its call, and its line if those are recorded
   */
  public record Line(long ordinal, String call) {}

  /** The lines of some requests in a row. */
  public static final class Page {
    private final long before;
    private final @Nullable String[] calls = new String[LINES];
    private int used;

    private Page(long before) {
      this.before = before;
    }

    public void close(int line) {
      calls[line] = null;
    }

    private boolean isClosed() {
      for (String call : calls) {
        if (call != null) {
          return false;
        }
      }
      return true;
    }
  }

  private final boolean recordsLines = Setting.CALL_LINES.isOn();
  private final List<Page> full = new ArrayList<>();
  private Page current = new Page(0);
  private int sweepAt = FIRST_SWEEP;

  /** Whether each call is to walk the stack for its line. */
  public boolean recordsLines() {
    return recordsLines;
  }

  /** The page for the next request. */
  public Page page() {
    Page page = current;
    return page.used < LINES ? page : turn();
  }

  /** Opens a line on that page, and returns it. */
  public byte open(Page page, String call) {
    int line = Math.min(page.used, LINES - 1);
    page.used = line + 1;
    page.calls[line] =
        recordsLines ? call.concat(CallLine.of(Thread.currentThread()).place()) : call;
    return (byte) line;
  }

  private synchronized Page turn() {
    if (full.size() < MOST_PAGES) {
      full.add(current);
    }
    if (--sweepAt == 0) {
      full.removeIf(Page::isClosed);
      sweepAt = FIRST_SWEEP + full.size();
    }
    current = new Page(current.before + LINES);
    return current;
  }

  /** In the order in which they were started. */
  public synchronized List<Line> openLines() {
    var pages = new ArrayList<>(full);
    pages.add(current);
    var lines = new ArrayList<Line>();
    for (Page page : pages) {
      for (int line = 0; line < LINES; line++) {
        String call = page.calls[line];
        if (call != null) {
          lines.add(new Line(page.before + line + 1, call));
        }
      }
    }
    return lines;
  }
}
