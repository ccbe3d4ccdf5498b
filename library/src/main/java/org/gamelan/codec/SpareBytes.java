package org.gamelan.codec;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * One array to use again for the next parcel. A new one costs more than the message does, since it
 * must be zeroed and is in no cache. The garbage collector may take it. Thread-safe.
 */
public final class SpareBytes {
  private final AtomicReference<@Nullable WeakReference<byte[]>> spare = new AtomicReference<>();

  /** An array of at least that length, holding anything. */
  byte[] take(int length) {
    WeakReference<byte[]> kept = spare.getAndSet(null);
    byte[] bytes = kept == null ? null : kept.get();
    return bytes != null && bytes.length >= length ? bytes : new byte[length];
  }

  /** Takes an array that nothing will read or write any more. */
  public void give(byte[] bytes) {
    spare.set(new WeakReference<>(bytes));
  }
}
