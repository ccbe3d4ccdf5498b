package org.gamelan.file.transfer;

/**
 * What the hints say about a file's transfers. All its ranks hold the same.
 *
 * @param windowBytes how much of the file an aggregator holds at a time
 * @param aggregators how many ranks reach the file in a two-phase access
 */
public record Tuning(int windowBytes, int aggregators, Buffering buffering) {
  /** When a collective access goes in two phases. */
  public enum Buffering {
    AUTOMATIC,
    ALWAYS,
    NEVER
  }
}
