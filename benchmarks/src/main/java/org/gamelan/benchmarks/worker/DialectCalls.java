package org.gamelan.benchmarks.worker;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** What the two dialects' calls share: they run the messages and collectives on arrays. */
abstract class DialectCalls implements Calls {
  /** The view of a "v" collective. */
  @SuppressWarnings("ArrayRecordComponent") // They are handed to MPI as they are.
  record Parts(Object array, int[] counts, int[] displacements) {}

  static int[] ints(long[] counts) {
    var ints = new int[counts.length];
    for (int i = 0; i < ints.length; i++) {
      ints[i] = (int) counts[i];
    }
    return ints;
  }

  static UnsupportedOperationException notRun(String what) {
    return new UnsupportedOperationException("the dialects' suites have no rows with " + what);
  }

  @Override
  public final Object doubles(Buffer buffer, int count) {
    return bytes(buffer, 0, count * Buffer.WORD);
  }

  @Override
  public final Object parts(Buffer buffer, long[] counts) {
    var displacements = new int[counts.length];
    Arrays.setAll(displacements, rank -> (int) Arrays.stream(counts, 0, rank).sum());
    return new Parts(buffer.memory(), ints(counts), displacements);
  }

  @Override
  public final MemorySegment allocate(long bytes, Arena arena) {
    throw notRun("native memory");
  }

  @Override
  public final Object structs(Buffer buffer, int count) {
    throw notRun("structs");
  }

  @Override
  public final WindowCalls window(Buffer buffer) {
    throw notRun("windows");
  }

  @Override
  public final FileCalls file() {
    throw notRun("files");
  }
}
