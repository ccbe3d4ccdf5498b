package org.gamelan.window.access;

import org.gamelan.cursor.Cursor;
import org.gamelan.os.Raw;
import org.gamelan.reduction.kernel.Reducer;
import org.jspecify.annotations.Nullable;

/** The atomic accesses, on whichever rank carries them out. Cursors advance. */
public final class Updates {
  /** The elements that are done in one hold of the latch. */
  public static final int ELEMENTS_PER_TURN = 32 * 1024;

  private Updates() {}

  /**
   * Combines the first {@code sent} bytes with the origin's.
   *
   * @param result gets the earlier values of all the bytes
   */
  public static void accumulate(
      Control control,
      Reducer reducer,
      Cursor origin,
      long sent,
      Cursor there,
      @Nullable Cursor result,
      long bytes) {
    long turn = (long) ELEMENTS_PER_TURN * reducer.unit();
    for (long done = 0; done < bytes; done += turn) {
      long position = there.position();
      long piece = Math.min(turn, bytes - done);
      long combined = Math.clamp(sent - done, 0, piece);
      control.enter();
      try {
        if (result != null) {
          Cursor.copy(there, result, piece);
          there.seek(position);
        }
        if (reducer.commutative()) {
          reducer.combine(origin, there, there, combined);
        } else {
          Cursor.copy(origin, there, combined); // REPLACE; with NO_OP nothing was sent
        }
      } finally {
        control.leave();
      }
      there.seek(position + piece);
    }
  }

  /**
   * Replaces one element with the origin's if it has the expected bits. It may overwrite the word
   * at {@code scratch}.
   */
  public static void compareAndSwap(
      Control control, Cursor origin, long expected, Cursor there, Cursor result, long scratch) {
    control.enter();
    try {
      Cursor.copy(there, result, there.size());
      if (bits(result, there.size(), scratch) == expected) {
        there.seek(0);
        Cursor.copy(origin, there, there.size());
      }
    } finally {
      control.leave();
    }
  }

  /** The first bytes of a buffer, at most eight, in a form that is only good for comparing. */
  static long bits(Cursor buffer, long bytes, long scratch) {
    Raw.setLong(scratch, 0);
    buffer.seek(0);
    buffer.pack(scratch, (int) bytes);
    return Raw.getLong(scratch);
  }
}
