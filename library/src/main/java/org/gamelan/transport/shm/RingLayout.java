package org.gamelan.transport.shm;

import org.gamelan.os.Raw;
import org.gamelan.transport.Link;

/**
 * The layout of a ring with one writer and one reader.
 *
 * <pre>
 * | read position | baton | frames: capacity bytes | slack for the last frame of a lap |
 * frame: | control word | header | payload, unless it is in a chunk | padding to a line |
 * control word: | stamp 24 | label 8 | chunk 12 | payload bytes 20 |
 * </pre>
 *
 * <p>The writer stores the control word last and the reader polls it, so a short message is one
 * cache line. The stamp changes with every lap, so nothing is erased between laps. Positions grow
 * for ever; no frame wraps.
 */
final class RingLayout {
  static final int READ_POSITION = 0;
  static final int BATON = 2 * Raw.CACHE_LINE;
  static final int FRAMES = 4 * Raw.CACHE_LINE;
  static final int HEADER = Long.BYTES;
  static final int PAYLOAD = HEADER + Link.HEADER;

  /** The chunk number of a frame that holds its own payload. */
  static final int NO_CHUNK = 0xfff;

  /** Far from zero and from the top bits of common numbers. */
  static final int FIRST_STAMP = 0x9e3779;

  private RingLayout() {}

  static long footprint(int capacity) {
    return FRAMES + capacity + frameBytes(largestPayload(capacity));
  }

  static int largestPayload(int capacity) {
    return capacity / 8;
  }

  static int frameBytes(int payloadBytes) {
    return (PAYLOAD + payloadBytes + Raw.CACHE_LINE - 1) & -Raw.CACHE_LINE;
  }

  static int stampAfter(int stamp) {
    return (stamp + 1) & 0xffffff;
  }

  static long control(int stamp, int label, int chunk, int payloadBytes) {
    return (long) stamp << 40 | (long) label << 32 | (long) chunk << 20 | payloadBytes;
  }

  static int stamp(long control) {
    return (int) (control >>> 40);
  }

  static int label(long control) {
    return (int) (control >>> 32) & 0xff;
  }

  static int chunk(long control) {
    return (int) control >>> 20;
  }

  static long withoutChunk(long control) {
    return control | (long) NO_CHUNK << 20;
  }

  static int payloadBytes(long control) {
    return (int) control & 0xfffff;
  }
}
