package org.gamelan.datatype.layout;

/** Finds the piece that holds a position. */
public final class Search {
  private Search() {}

  /** The last index whose start is at most the position. Starts ascend, and may repeat. */
  public static int floor(long[] starts, long position) {
    int low = 0;
    int high = starts.length - 1;
    while (low < high) {
      int middle = (low + high + 1) >>> 1;
      if (starts[middle] <= position) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }
}
