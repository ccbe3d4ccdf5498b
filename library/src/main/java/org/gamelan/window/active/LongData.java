package org.gamelan.window.active;

import org.gamelan.cursor.Cursor;
import org.gamelan.messaging.Listener;
import org.gamelan.reduction.kernel.Reducer;
import org.gamelan.window.access.Control;
import org.gamelan.window.access.Updates;
import org.jspecify.annotations.Nullable;

/** Receives the message that follows a batch. That of an accumulate is combined as it arrives. */
final class LongData extends Listener {
  /** A message arrives in parts that start at multiples of this. */
  private static final int PART_ALIGNMENT = 64;

  private final Control control;
  private final Cursor part = new Cursor();

  /** Null if the bytes are only stored. */
  @Nullable Reducer reducer;

  LongData(Control control, Runnable action) {
    super(action);
    this.control = control;
  }

  /** Whether no part would split one of that reducer's units. */
  static boolean suits(Reducer reducer) {
    return PART_ALIGNMENT % reducer.unit() == 0;
  }

  @Override
  protected void deliver(long offset, long address, int count) {
    if (reducer == null) {
      super.deliver(offset, address, count);
    } else {
      part.openNative(address, count);
      cursor.seek(offset);
      Updates.accumulate(control, reducer, part, count, cursor, null, count);
    }
  }

  @Override
  protected boolean onlyStores() {
    return reducer == null;
  }
}
