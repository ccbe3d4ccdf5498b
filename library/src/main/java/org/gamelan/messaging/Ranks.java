package org.gamelan.messaging;

/**
 * The special ranks and tags. They are far from zero, so that a miscalculated {@code rank - 1} is
 * an error and not a wildcard.
 */
public final class Ranks {
  public static final int ANY_SOURCE = -30001;
  public static final int ANY_TAG = -30002;
  public static final int PROC_NULL = -30003;
  public static final int ROOT = -30004;
  public static final int UNDEFINED = -32766;

  private Ranks() {}
}
