package org.gamelan.profile;

import static org.gamelan.profile.RecordLayout.MOST_TICKS;
import static org.gamelan.profile.RecordLayout.TICKS;
import static org.gamelan.profile.RecordLayout.TICK_WORDS;

/**
 * A rank's state at evenly spaced times, which are the same on all ranks. When the table is full,
 * every other tick goes and the spacing doubles, so it covers a run of any length.
 */
final class Ticks {
  private static final int FIRST_SHIFT = 17;

  private final RecordFile file;
  private int shift = FIRST_SHIFT;
  private int count;
  private long state = State.ABSENT;
  private long since;

  Ticks(RecordFile file) {
    this.file = file;
    file.set(RecordLayout.TICK_SHIFT, shift);
  }

  long state() {
    return state;
  }

  /** Says what the present state has turned out to be. */
  void correct(long truth) {
    state = truth;
    file.set(RecordLayout.STATE, truth);
  }

  /** Ends the present state, and begins the next. */
  void change(long time, long next) {
    long now = Math.max(time, since);
    if (state != State.ABSENT) {
      file.add(State.isCall(state) ? RecordLayout.CALL_NANOS : RecordLayout.OWN_NANOS, now - since);
    }
    if (now >> shift >= count) {
      fill(now);
    }
    since = now;
    file.set(RecordLayout.SINCE, now);
    correct(next);
  }

  private void fill(long until) {
    while (until >> shift >= MOST_TICKS) {
      thin();
    }
    for (; count <= until >> shift; count++) {
      file.set(TICKS + count * TICK_WORDS, state);
      file.set(TICKS + count * TICK_WORDS + 1, until);
    }
    file.set(RecordLayout.TICK_COUNT, count);
  }

  private void thin() {
    count = (count + 1) / 2;
    shift++;
    for (int place = 0; place < count * TICK_WORDS; place += TICK_WORDS) {
      file.set(TICKS + place, file.get(TICKS + 2 * place));
      file.set(TICKS + place + 1, file.get(TICKS + 2 * place + 1));
    }
    file.set(RecordLayout.TICK_COUNT, count);
    file.set(RecordLayout.TICK_SHIFT, shift);
  }
}
