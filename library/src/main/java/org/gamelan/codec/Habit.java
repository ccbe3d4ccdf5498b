package org.gamelan.codec;

import java.lang.reflect.Array;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one thread's last objects were like. The next is likely to be the same. */
public final class Habit {
  /** A wrong guess wastes an array, and a longer one would leave the cache before it is filled. */
  private static final int MOST_ELEMENTS = 1 << 17;

  private boolean isShort = true;

  // The first enclosure of the last message, and whether the message before had the same.
  private Class<?> element = void.class;
  private int length;
  private boolean isSteady;

  /** Whether the next message is likely to be a parcel of at most {@link Arrived#SHORT_BYTES}. */
  public boolean expectsShort() {
    return isShort;
  }

  void note(boolean wasShort, List<Object> enclosures) {
    isShort = wasShort;
    Object first = enclosures.isEmpty() ? null : enclosures.getFirst();
    Class<?> itsElement = first == null ? void.class : first.getClass().getComponentType();
    int itsLength = first == null ? 0 : Array.getLength(first);
    isSteady = first != null && itsElement == element && itsLength == length;
    element = itsElement;
    length = itsLength;
  }

  /** The likely first enclosure. Zeroing it takes as long as its message, and can be done first. */
  @Nullable Object guessArray() {
    try {
      return isSteady && length <= MOST_ELEMENTS ? Array.newInstance(element, length) : null;
    } catch (OutOfMemoryError mayNotBeNeeded) {
      return null;
    }
  }
}
