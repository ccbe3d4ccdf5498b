package org.gamelan.cursor;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.ref.Reference;
import org.gamelan.datatype.layout.Sequence;
import org.gamelan.os.Scopes;

/**
 * A template for {@link Clones}: one loop for each size of block. Each loop casts its segments to
 * their constant classes, which turns the accessors into plain loads and stores whatever other
 * segments the JDK's shared code has seen.
 */
final class StridedLoops implements StridedCopy {
  private static final Class<?> FROM = segmentClass(0);
  private static final Class<?> TO = segmentClass(1);

  /** Above this, a call to the JVM's vectorised copy beats a loop over words. */
  private static final int WORD_LOOP_BYTES = 64;

  private static Class<?> segmentClass(int index) {
    return Clones.constant(MethodHandles.lookup(), index, Class.class, MemorySegment.class);
  }

  @Override
  public void copy(
      MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int n, long bytes) {
    if (bytes == 8) {
      longs(from, f, df, to, t, dt, n);
    } else if (bytes > WORD_LOOP_BYTES) {
      blocks(from, f, df, to, t, dt, n, bytes);
    } else if (bytes > 8) {
      words(from, f, df, to, t, dt, n, (int) bytes - 8);
    } else {
      if ((bytes & 4) != 0) {
        ints(from, f, df, to, t, dt, n);
      }
      if ((bytes & 2) != 0) {
        shorts(from, f + (bytes & 4), df, to, t + (bytes & 4), dt, n);
      }
      if ((bytes & 1) != 0) {
        bytes(from, f + bytes - 1, df, to, t + bytes - 1, dt, n);
      }
    }
  }

  @Override
  public void listed(
      MemorySegment from,
      MemorySegment to,
      long offset,
      long packedStart,
      Sequence runs,
      int first,
      int end,
      boolean packing) {
    MemorySegment source = source(from);
    MemorySegment target = target(to);
    for (int i = first; i < end; i++) {
      long inMemory = offset + runs.offset(i);
      long inPacked = packedStart + runs.position(i);
      long bytes = runs.position(i + 1) - runs.position(i);
      long f = packing ? inMemory : inPacked;
      long t = packing ? inPacked : inMemory;
      if (bytes == 8) {
        target.set(JAVA_LONG_UNALIGNED, t, source.get(JAVA_LONG_UNALIGNED, f));
      } else if (bytes == 4) {
        target.set(JAVA_INT_UNALIGNED, t, source.get(JAVA_INT_UNALIGNED, f));
      } else {
        copy(source, f, 0, target, t, 0, 1, bytes);
      }
    }
  }

  private static MemorySegment source(MemorySegment segment) {
    return (MemorySegment) FROM.cast(segment);
  }

  private static MemorySegment target(MemorySegment segment) {
    return (MemorySegment) TO.cast(segment);
  }

  private static void bytes(
      MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int n) {
    for (int i = 0; i < n; i++, f += df, t += dt) {
      target(to).set(JAVA_BYTE, t, source(from).get(JAVA_BYTE, f));
    }
  }

  private static void shorts(
      MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int n) {
    for (int i = 0; i < n; i++, f += df, t += dt) {
      target(to).set(JAVA_SHORT_UNALIGNED, t, source(from).get(JAVA_SHORT_UNALIGNED, f));
    }
  }

  private static void ints(
      MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int n) {
    for (int i = 0; i < n; i++, f += df, t += dt) {
      target(to).set(JAVA_INT_UNALIGNED, t, source(from).get(JAVA_INT_UNALIGNED, f));
    }
  }

  private static void longs(
      MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int n) {
    if (FROM == RunCopies.NATIVE
        && TO == RunCopies.NATIVE
        && n > 2
        && Scopes.staysAlive(source(from))
        && Scopes.staysAlive(target(to))) {
      // The two ends are checked for all. A loop with no checks has more cache misses in flight.
      word(from, f, to, t);
      word(from, f + (n - 1) * df, to, t + (n - 1) * dt);
      RunCopies.copyStrided(from.address() + f, df, to.address() + t, dt, n);
      Reference.reachabilityFence(from);
      Reference.reachabilityFence(to);
      return;
    }
    for (int i = 0; i < n; i++, f += df, t += dt) {
      word(from, f, to, t);
    }
  }

  /** The last word of a block may overlap the one before it. */
  private static void words(
      MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int n, int last) {
    for (int i = 0; i < n; i++, f += df, t += dt) {
      int k = 0;
      do {
        word(from, f + k, to, t + k);
        k += 8;
      } while (k < last);
      word(from, f + last, to, t + last);
    }
  }

  private static void word(MemorySegment from, long f, MemorySegment to, long t) {
    target(to).set(JAVA_LONG_UNALIGNED, t, source(from).get(JAVA_LONG_UNALIGNED, f));
  }

  private static void blocks(
      MemorySegment from, long f, long df, MemorySegment to, long t, long dt, int n, long bytes) {
    for (int i = 0; i < n; i++, f += df, t += dt) {
      MemorySegment.copy(source(from), f, target(to), t, bytes);
    }
  }
}
