package org.gamelan.endpoint;

import org.gamelan.datatype.Datatype;
import org.gamelan.request.Status;
import org.jspecify.annotations.Nullable;

/**
 * Recent statuses. Programs receive the same few envelopes again and again, so blocking receives
 * need allocate none. Statuses are immutable, which makes races between threads harmless.
 */
final class Statuses {
  private static final int SLOTS = 128;

  private final @Nullable Status[] slots = new Status[SLOTS];

  Status of(int source, int tag, long bytes, Datatype type) {
    int hash = (source * 31 + tag) * 31 + (int) bytes;
    int slot = (hash * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
    Status status = slots[slot];
    if (status != null && status.describes(source, tag, bytes, type)) {
      return status;
    }
    // The neighbouring slot keeps the previous status, so that two can alternate.
    Status previous = slots[slot ^ 1];
    slots[slot ^ 1] = status;
    status =
        previous != null && previous.describes(source, tag, bytes, type)
            ? previous
            : Status.of(source, tag, bytes, type);
    slots[slot] = status;
    return status;
  }
}
