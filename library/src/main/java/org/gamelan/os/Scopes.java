package org.gamelan.os;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** What the scope of a segment says about its memory. */
public final class Scopes {
  private static final Class<?> AUTO = Arena.ofAuto().scope().getClass();
  private static final Class<?> GLOBAL = Arena.global().scope().getClass();
  private static final Class<?> BUFFER =
      MemorySegment.ofBuffer(ByteBuffer.allocate(0)).scope().getClass();

  /** The only kind of scope that another thread can close. */
  private static final Class<?> SHARED = Arena.ofShared().scope().getClass();

  private Scopes() {}

  /**
   * Whether the memory is alive, and stays so while it is reachable and this thread leaves it be.
   */
  public static boolean staysAlive(MemorySegment segment) {
    return segment.scope().getClass() != SHARED
        && segment.isAccessibleBy(Thread.currentThread())
        && segment.scope().isAlive();
  }

  /** Whether nobody can close the memory, so that it lives while the segment is reachable. */
  public static boolean cannotBeClosed(MemorySegment segment) {
    Class<?> scope = segment.scope().getClass();
    return scope == AUTO || scope == GLOBAL || scope == BUFFER;
  }
}
