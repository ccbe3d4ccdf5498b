package org.gamelan.codec;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * One thread's array to use again for the next parcel. A new one costs more than the message does,
 * since it must be zeroed and is in no cache. The garbage collector may take it.
 */
public final class SpareBytes {
  private static final WeakReference<byte[]> NONE = new WeakReference<>(null);

  private @Nullable WeakReference<byte[]> spare;

  /** The array that comes back is usually the one that was taken. */
  private WeakReference<byte[]> last = NONE;

  /** An array of at least that length, holding anything. */
  public byte[] take(int length) {
    byte[] bytes = spare == null ? null : spare.get();
    spare = null;
    return bytes != null && bytes.length >= length ? bytes : new byte[length];
  }

  /** Takes an array that nothing will read or write any more. */
  public void give(byte[] bytes) {
    if (!last.refersTo(bytes)) {
      last = new WeakReference<>(bytes);
    }
    spare = last;
  }

  /** Moves the array to a new holder, which can be handed to another thread. */
  SpareBytes detach() {
    var holder = new SpareBytes();
    holder.spare = spare;
    spare = null;
    return holder;
  }
}
