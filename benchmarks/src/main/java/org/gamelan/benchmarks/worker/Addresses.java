package org.gamelan.benchmarks.worker;

import java.lang.foreign.MemorySegment;

/** Native memory by address. */
final class Addresses {
  /**
   * The compiler sees through a constant segment, so access costs what it does in C, whatever kinds
   * of segment the rest of the process uses.
   */
  @SuppressWarnings("restricted")
  static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private Addresses() {}
}
