package org.gamelan.creation;

/** The line between the leaders of two groups that are about to be joined. */
public interface Parley extends AutoCloseable {
  /** Gives a block of bytes, and returns the one that the other leader gives. */
  byte[] trade(byte[] own);

  /** Hears who the other group is, and throws if that will not do. */
  default void meet(long[] remote) {}

  @Override
  default void close() {}
}
