package org.gamelan.transport.fabric;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/**
 * A C function of up to eight integers or pointers that returns an {@code int}. Each signature
 * costs milliseconds to link, so all share one: C ignores the extra arguments.
 */
record NativeCall(String name, MemorySegment address) {
  @SuppressWarnings("restricted")
  private static final MethodHandle EIGHT_WORDS =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(
                  JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG,
                  JAVA_LONG, JAVA_LONG));

  static NativeCall inLibc(String name) {
    return new NativeCall(name, Linker.nativeLinker().defaultLookup().findOrThrow(name));
  }

  int call(long a, long b, long c) {
    return call(a, b, c, 0, 0, 0, 0, 0);
  }

  int call(long a, long b, long c, long d, long e, long f, long g, long h) {
    try {
      return (int) EIGHT_WORDS.invokeExact(address, a, b, c, d, e, f, g, h);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
