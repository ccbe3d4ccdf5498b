package org.gamelan.transport.shm;

import org.gamelan.os.Raw;
import org.gamelan.transport.Link;

/**
 * The layout of a ring with one writer and one reader.
 *
 * <pre>
 * | read position | baton | chunks given in exchange | frames | slack for a lap's last |
 * frame: | control word | header | payload, or the number of its chunk | padding to a line |
 * control word: | stamp 24 | label 8 | mark 11 | in a chunk 1 | receipt 4 | bytes 16 |
 * </pre>
 *
 * <p>The writer stores the control word last and the reader polls it, so a short message is one
 * cache line. The stamp changes with every lap, so nothing is erased between laps. Positions grow
 * for ever; no frame wraps.
 */
final class RingLayout {
  static final int READ_POSITION = 0;
  static final int BATON = 2 * Raw.CACHE_LINE;
  private static final int EXCHANGED_CHUNKS = 4 * Raw.CACHE_LINE;
  static final int FRAMES = EXCHANGED_CHUNKS + Long.BYTES * ChunkPool.MOST_PER_READER;

  static final int HEADER = Long.BYTES;
  static final int PAYLOAD = HEADER + Link.HEADER;

  private static final int BYTES_BITS = 16;
  private static final int RECEIPT = 0xf << BYTES_BITS;
  private static final long IN_CHUNK = 1 << 20;
  private static final long MARK = 0xffe00000L;

  /** Far from zero and from the top bits of common numbers. */
  static final int FIRST_STAMP = 0x9e3779;

  private RingLayout() {}

  static long footprint(int capacity) {
    return (long) FRAMES + capacity + frameBytes(largestPayload(capacity));
  }

  /** Where the reader answers the nth chunk: with n + 1, and the chunk that it gives for it. */
  static long exchangedChunk(long nth) {
    return EXCHANGED_CHUNKS + Long.BYTES * (nth % ChunkPool.MOST_PER_READER);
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

  static long control(int stamp, int label, boolean inChunk, int payloadBytes) {
    return (long) stamp << 40 | (long) label << 32 | (inChunk ? IN_CHUNK : 0) | payloadBytes;
  }

  /**
   * Enough of a position to tell apart all that a ring holds at once, placed as in a control word.
   */
  static long mark(long position) {
    return (position / Raw.CACHE_LINE) << 21 & MARK;
  }

  static boolean hasMark(long control, long position) {
    return (control & MARK) == mark(position);
  }

  static int stamp(long control) {
    return (int) (control >>> 40);
  }

  static int label(long control) {
    return (int) (control >>> 32) & 0xff;
  }

  static boolean isInChunk(long control) {
    return (control & IN_CHUNK) != 0;
  }

  /** The bytes that the frame takes in its ring. */
  static int frameBytesOf(long control) {
    return isInChunk(control) ? Raw.CACHE_LINE : frameBytes(payloadBytes(control));
  }

  static int payloadBytes(long control) {
    return (int) control & ((1 << BYTES_BITS) - 1);
  }

  /** How many frames the writer has read from the other side, to be added to the payload bytes. */
  static int receipt(long frames) {
    return (int) frames << BYTES_BITS & RECEIPT;
  }

  /** How many of so many frames the writer of that one had yet to read, modulo 16. */
  static int unread(long control, long frames) {
    return ((receipt(frames) - ((int) control & RECEIPT)) & RECEIPT) >>> BYTES_BITS;
  }
}
