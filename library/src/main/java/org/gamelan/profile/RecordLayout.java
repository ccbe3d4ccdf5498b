package org.gamelan.profile;

import java.nio.ByteOrder;

/**
 * Where everything lies in a rank's record. The file is words of 64 bits, and places count in
 * words. Times are nanoseconds since the job's epoch. Its size depends only on the number of ranks.
 */
public final class RecordLayout {
  public static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;

  /** Each rank counts its bytes to every other, so a job's records grow with the square. */
  public static final int MOST_RANKS = 1024;

  /** The first word, once the record has begun. */
  public static final long MARK = 0x67616d65_6c616e01L;

  public static final int BEGAN = 1;

  /** The last time at which the rank was known to live. */
  public static final int ALIVE = 2;

  public static final int FINALIZED = 3;

  /** The rank's {@link State} now, and since when. */
  public static final int STATE = 4;

  public static final int SINCE = 5;
  public static final int OWN_NANOS = 6;
  public static final int CALL_NANOS = 7;
  public static final int CALL_COUNT = 8;
  public static final int SITE_COUNT = 9;
  public static final int COMMUNICATOR_COUNT = 10;
  public static final int TICK_COUNT = 11;

  /** Tick i is at the time {@code i << shift}, on every rank. */
  public static final int TICK_SHIFT = 12;

  /** How many calls had their line read from the stack. */
  public static final int LINES_READ = 13;

  /** The bytes of the collectives that sent no message. */
  public static final int UNSENT_BYTES = 14;

  public static final int CLOCK_ERROR = 15;
  public static final int CORES = 16;

  /** Sizes are counted by their number of bits, in three rows. */
  public static final int SIZE_CLASSES = 64;

  public static final int PROGRAM_SIZES = 32;
  public static final int LIBRARY_SIZES = PROGRAM_SIZES + SIZE_CLASSES;
  public static final int COLLECTIVE_SIZES = LIBRARY_SIZES + SIZE_CLASSES;

  /** The ids of communicators. */
  public static final int COMMUNICATORS = COLLECTIVE_SIZES + SIZE_CLASSES;

  public static final int MOST_COMMUNICATORS = 1024;

  /** A site is a call at a line, or a line where the rank was seen outside blocking calls. */
  public static final int SITES = COMMUNICATORS + MOST_COMMUNICATORS;

  public static final int MOST_SITES = 2048;
  public static final int SITE_WORDS = 8;

  /** The ordinal of the call's kind, or {@link #SAMPLED}. */
  public static final int SITE_KIND = 0;

  public static final int SAMPLED = -1;

  /** Where its call, place, method and communicator stand in the texts, with zeros between. */
  public static final int SITE_TEXT = 1;

  public static final int SITE_TEXT_BYTES = 2;
  public static final int SITE_CALLS = 3;
  public static final int SITE_NANOS = 4;
  public static final int SITE_LONGEST = 5;
  public static final int SITE_BYTES = 6;

  /** The text of a site that stands for all that found no room. */
  public static final String OTHERS = "other lines\0\0\0";

  public static final int TEXTS = SITES + MOST_SITES * SITE_WORDS;
  public static final int TEXT_BYTES = 192 * 1024;

  /** A tick is the rank's state at one time, and then the time at which that state ended. */
  public static final int TICKS = TEXTS + TEXT_BYTES / Long.BYTES;

  public static final int MOST_TICKS = 8192;
  public static final int TICK_WORDS = 2;

  /** For each rank, the messages and bytes sent to it: the program's, and then the library's. */
  public static final int PEERS = TICKS + MOST_TICKS * TICK_WORDS;

  public static final int PEER_WORDS = 4;
  public static final int PEER_LIBRARY = 2;
  public static final int PEER_BYTES = 1;

  public static final int CALL_WORDS = 5;
  public static final int CALL_BEGAN = 0;
  public static final int CALL_ENDED = 1;
  public static final int CALL_STATE = 2;
  public static final int CALL_BYTES = 3;

  /** The tag in the high half, and the thread's number in the low. */
  public static final int CALL_TAG_AND_THREAD = 4;

  private static final int MOST_CALLS_OF_RANK = 50_000;
  private static final int MOST_CALLS_OF_JOB = 2_000_000;

  private final int ranks;
  private final int half;

  /** The layout for a job of so many ranks. */
  public RecordLayout(int ranks) {
    this.ranks = ranks;
    half = Math.min(MOST_CALLS_OF_RANK, MOST_CALLS_OF_JOB / ranks) / 2;
  }

  public int ranks() {
    return ranks;
  }

  /** So many of the first calls are kept one by one, and as many of the last. */
  public int half() {
    return half;
  }

  /** The place of the call with that number. */
  public int call(long number) {
    return PEERS + ranks * PEER_WORDS + row(number) * CALL_WORDS;
  }

  /** The second half of the rows is a ring. */
  public int row(long number) {
    return (int) (number < half ? number : half + number % half);
  }

  public int bytes() {
    return bytes(Long.MAX_VALUE);
  }

  /** How much of a record is in use after so many calls. */
  public int bytes(long calls) {
    return (call(0) + Math.clamp(calls, 0, 2 * half) * CALL_WORDS) * Long.BYTES;
  }
}
