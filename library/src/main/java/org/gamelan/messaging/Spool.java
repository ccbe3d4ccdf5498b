package org.gamelan.messaging;

import org.gamelan.memory.BlockPool;
import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/** Payloads that cannot be delivered yet, in order, as a list of native blocks. */
final class Spool {
  private static final int NEXT = 0;
  private static final int BYTES = 8;

  private final BlockPool pool;
  private long first;
  private long last;

  Spool(BlockPool pool) {
    this.pool = pool;
  }

  boolean isEmpty() {
    return first == 0;
  }

  void append(long payload, int bytes) {
    if (bytes == 0) {
      return;
    }
    long block = pool.take(bytes);
    Raw.setLong(block + NEXT, 0);
    Raw.setInt(block + BYTES, bytes);
    Copy.bulk(Raw.ALL, payload, Raw.ALL, block + BlockPool.HEADROOM, bytes);
    if (first == 0) {
      first = block;
    } else {
      Raw.setLong(last + NEXT, block);
    }
    last = block;
  }

  long firstPayload() {
    return first + BlockPool.HEADROOM;
  }

  int firstBytes() {
    return Raw.getInt(first + BYTES);
  }

  void dropFirst() {
    long block = first;
    int bytes = firstBytes();
    first = Raw.getLong(block + NEXT);
    pool.give(block, bytes);
  }

  void clear() {
    while (!isEmpty()) {
      dropFirst();
    }
  }
}
