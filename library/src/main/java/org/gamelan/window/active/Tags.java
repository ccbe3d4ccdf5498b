package org.gamelan.window.active;

/** The tags in a window's context. */
public final class Tags {

  /** What follows a batch whose last order has too much data to go in it. */
  static final int DATA = 1;

  /** One for each order that fetches, and for each batch that asks to be confirmed, in order. */
  static final int REPLY = 2;

  /** The words of an error, whose class is the detail of the reply that follows. */
  static final int FAULT = 3;

  /** The target has opened its window to this origin. */
  public static final int POSTED = 4;

  /** The origin has ended its accesses. */
  public static final int COMPLETED = 5;

  private static final int GRANTED_SHARED = 6;
  private static final int GRANTED_EXCLUSIVE = 7;

  private static final int EVEN_BATCH = 0;
  private static final int ODD_BATCH = 8;

  private Tags() {}

  /** A batch of orders for the server, after so many {@linkplain RollCall roll calls}. */
  static int batch(int rollCalls) {
    return (rollCalls & 1) == 0 ? EVEN_BATCH : ODD_BATCH;
  }

  /** The server has taken its lock for this origin. */
  static int granted(boolean exclusive) {
    return exclusive ? GRANTED_EXCLUSIVE : GRANTED_SHARED;
  }
}
