package org.gamelan.event;

/** What a blocking call does, or on whose behalf a message travels. */
public enum CallKind {
  SEND,
  RECEIVE,
  SEND_RECEIVE,
  PROBE,
  /** A wait for requests, or for anything that no other kind names. */
  WAIT,
  /** A collective, or a call made of some, such as a split. */
  COLLECTIVE,
  /** A call that synchronizes a window. */
  WINDOW,
  FILE,
  /** Of a message: one in the library's own channels, such as those of windows and partitions. */
  INTERNAL
}
