package org.gamelan.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/**
 * Loads and stores by address, with no checks: only for memory that the library itself keeps alive.
 * A name's suffix is its memory order; plain accesses need no alignment.
 *
 * <p>Each access unfolds into some thirty methods of the JDK. The quick compiler would copy those
 * into every caller of a method with a small frame, so the loads keep their value in a variable.
 */
public final class Raw {
  /** The whole address space. As a constant, its checks compile to nothing. */
  @SuppressWarnings("restricted")
  public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** The unit in which cores exchange memory. */
  public static final int CACHE_LINE = 64;

  private static final VarHandle INT = JAVA_INT.varHandle();
  private static final VarHandle LONG = JAVA_LONG.varHandle();
  private static final VarHandle ANY_INT = JAVA_INT_UNALIGNED.varHandle();
  private static final VarHandle ANY_LONG = JAVA_LONG_UNALIGNED.varHandle();

  private Raw() {}

  public static byte getByte(long address) {
    byte value = ALL.get(JAVA_BYTE, address);
    return value;
  }

  public static void setByte(long address, byte value) {
    ALL.set(JAVA_BYTE, address, value);
  }

  public static short getShort(long address) {
    short value = ALL.get(JAVA_SHORT_UNALIGNED, address);
    return value;
  }

  public static void setShort(long address, short value) {
    ALL.set(JAVA_SHORT_UNALIGNED, address, value);
  }

  public static int getInt(long address) {
    int value = (int) ANY_INT.get(ALL, address);
    return value;
  }

  public static void setInt(long address, int value) {
    ANY_INT.set(ALL, address, value);
  }

  public static int getIntVolatile(long address) {
    int value = (int) INT.getVolatile(ALL, address);
    return value;
  }

  public static void setIntVolatile(long address, int value) {
    INT.setVolatile(ALL, address, value);
  }

  public static void setIntRelease(long address, int value) {
    INT.setRelease(ALL, address, value);
  }

  public static int getAndAddInt(long address, int delta) {
    return (int) INT.getAndAdd(ALL, address, delta);
  }

  public static boolean compareAndSetInt(long address, int expected, int value) {
    return INT.compareAndSet(ALL, address, expected, value);
  }

  public static long getLong(long address) {
    long value = (long) ANY_LONG.get(ALL, address);
    return value;
  }

  public static void setLong(long address, long value) {
    ANY_LONG.set(ALL, address, value);
  }

  public static long getLongAcquire(long address) {
    long value = (long) LONG.getAcquire(ALL, address);
    return value;
  }

  public static void setLongRelease(long address, long value) {
    LONG.setRelease(ALL, address, value);
  }

  public static long getAndAddLong(long address, long delta) {
    return (long) LONG.getAndAdd(ALL, address, delta);
  }

  public static boolean compareAndSetLong(long address, long expected, long value) {
    return LONG.compareAndSet(ALL, address, expected, value);
  }
}
