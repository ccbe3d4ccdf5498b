package org.gamelan.reduction.kernel;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Objects;
import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.layout.FlatMemory;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/**
 * An operation bound to a datatype: {@code out = left op right}, on packed native-order data. The
 * left operand is the standard's {@code in}: the lower ranks' data, or an accumulate's origin.
 *
 * <p>Each of the three is an address that the library keeps alive, or a cursor at its position,
 * which then advances. The result may be exactly an operand, or the same cursor, but may not
 * otherwise overlap one. A length is a multiple of {@link #unit}. Reducers are thread-safe.
 */
public abstract class Reducer {
  /** The {@link #code} of every user operation. */
  public static final int USER_CODE = 31;

  /** How much of a cursor is bounced at a time: two such blocks stay in the first-level cache. */
  private static final int BLOCK = 8192;

  private static final ThreadLocal<MemorySegment> SCRATCH =
      ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(2 * BLOCK, Raw.CACHE_LINE));

  private final int code;
  private final boolean commutative;
  private final int unit;

  Reducer(int code, boolean commutative, int unit) {
    this.code = code;
    this.commutative = commutative;
    this.unit = unit;
  }

  /** From 1 to 31, and the same on every rank. */
  public final int code() {
    return code;
  }

  /** Whether operands may be combined out of rank order. */
  public final boolean commutative() {
    return commutative;
  }

  /** The packed bytes that must stay together: an element, a pair, or an item of a user's type. */
  public final int unit() {
    return unit;
  }

  /** Whether the data may be reduced in pieces. If not, the function must see it whole. */
  public boolean splittable() {
    return true;
  }

  /** Combines the library's own memory. */
  public abstract void combine(long left, long right, long out, long bytes);

  public final void combine(Cursor left, long right, long out, long bytes) {
    fuse(left, 0, null, right, null, out, bytes);
  }

  public final void combine(long left, Cursor right, long out, long bytes) {
    fuse(null, left, right, 0, null, out, bytes);
  }

  public final void combine(long left, long right, Cursor out, long bytes) {
    fuse(null, left, null, right, out, 0, bytes);
  }

  public final void combine(Cursor left, long right, Cursor out, long bytes) {
    fuse(left, 0, null, right, out, 0, bytes);
  }

  public final void combine(long left, Cursor right, Cursor out, long bytes) {
    fuse(null, left, right, 0, out, 0, bytes);
  }

  public final void combine(Cursor left, Cursor right, Cursor out, long bytes) {
    fuse(left, 0, right, 0, out, 0, bytes);
  }

  /** Whether this commutative reducer works on that array in place, even on half a complex. */
  boolean takes(@Nullable Object array) {
    return false;
  }

  /** With arrays that it {@link #takes}, the right operand and the result are byte offsets. */
  void combine(
      long left,
      @Nullable Object rightArray,
      long right,
      @Nullable Object outArray,
      long out,
      long bytes) {
    combine(left, right, out, bytes);
  }

  /** Each operand is a cursor, or else the address after it. */
  private void fuse(
      @Nullable Cursor left,
      long leftAddress,
      @Nullable Cursor right,
      long rightAddress,
      @Nullable Cursor out,
      long outAddress,
      long bytes) {
    long l = begin(left, leftAddress, bytes);
    long r = begin(right, rightAddress, bytes);
    long o = begin(out, outAddress, bytes);
    if (bytes == 0) {
      return;
    }
    if (code == USER_CODE) {
      // A user's function may close an arena or reduce something itself, so it only gets copies.
      long block = splittable() ? Math.min(bytes, Math.max(unit, BLOCK - BLOCK % unit)) : bytes;
      try (var arena = Arena.ofConfined()) {
        long scratch = arena.allocate(2 * block, Raw.CACHE_LINE).address();
        inBlocks(left, l, right, r, out, o, bytes, scratch, block);
      }
    } else if (array(left, l) != null && (left == out || array(right, r) == null)) {
      // Only the right operand can be an array.
      predefined(right, r, left, l, out, o, bytes);
    } else {
      predefined(left, l, right, r, out, o, bytes);
    }
    end(left, l + bytes);
    end(right, r + bytes);
    end(out, o + bytes);
  }

  /** Each operand is a cursor and a position, or null and an address. */
  private void predefined(
      @Nullable Cursor left,
      long l,
      @Nullable Cursor right,
      long r,
      @Nullable Cursor out,
      long o,
      long bytes) {
    long leftAt = locate(left, null, l);
    Object rightArray = right == null || right.isContiguous() ? array(right, r) : null;
    long rightAt = locate(right, rightArray, r);
    Object outArray = out == null || out.isContiguous() ? array(out, o) : null;
    long outAt = locate(out, outArray, o);
    if ((leftAt | rightAt | outAt) >= 0) {
      combine(leftAt, rightArray, rightAt, outArray, outAt, bytes);
    } else {
      MemorySegment scratch = SCRATCH.get();
      inBlocks(left, l, right, r, out, o, bytes, scratch.address(), BLOCK - BLOCK % unit);
      Reference.reachabilityFence(scratch);
    }
  }

  /** Goes row by row, and bounces what cannot be reached in place through two blocks of scratch. */
  private void inBlocks(
      @Nullable Cursor left,
      long l,
      @Nullable Cursor right,
      long r,
      @Nullable Cursor out,
      long o,
      long bytes,
      long scratch,
      long block) {
    long length;
    for (long done = 0; done < bytes; done += length) {
      Object rightArray = array(right, r + done);
      Object outArray = array(out, o + done);
      length = Math.min(block, bytes - done);
      length = Math.min(length, rest(right, rightArray, r + done));
      length = Math.min(length, rest(out, outArray, o + done));
      long leftAt = fetch(left, null, l + done, scratch, length);
      long rightAt = fetch(right, rightArray, r + done, scratch + block, length);
      long outAt = locate(out, outArray, o + done);
      if (out == null || outAt >= 0) {
        combine(leftAt, rightArray, rightAt, outArray, outAt, length);
      } else {
        combine(leftAt, rightArray, rightAt, null, scratch + block, length);
        out.seek(o + done);
        out.unpack(Raw.ALL, scratch + block, length);
      }
    }
  }

  private long fetch(
      @Nullable Cursor operand, @Nullable Object array, long position, long scratch, long bytes) {
    long at = locate(operand, array, position);
    if (operand == null || at >= 0) {
      return at;
    }
    operand.seek(position);
    operand.pack(Raw.ALL, scratch, bytes);
    return scratch;
  }

  /** An address, or an offset in the array; negative if the operand must be bounced. */
  private long locate(@Nullable Cursor operand, @Nullable Object array, long position) {
    if (operand == null) {
      return position;
    } else if (array != null) {
      return operand.offsetInArray(position);
    }
    long address = code == USER_CODE ? 0 : operand.stableAddress();
    return address == 0 ? -1 : address + position;
  }

  private @Nullable Object array(@Nullable Cursor operand, long position) {
    Object array = operand == null ? null : operand.arrayAt(position);
    return takes(array) ? array : null;
  }

  /** The bytes from a position to the end of the array that holds it, if one does. */
  private static long rest(@Nullable Cursor operand, @Nullable Object array, long position) {
    return operand == null || array == null
        ? Long.MAX_VALUE
        : FlatMemory.capacity(array) * Objects.requireNonNull(FlatMemory.element(array)).size()
            - operand.offsetInArray(position);
  }

  private static long begin(@Nullable Cursor operand, long address, long bytes) {
    return operand == null
        ? address
        : Objects.checkFromIndexSize(operand.position(), bytes, operand.size());
  }

  private static void end(@Nullable Cursor operand, long position) {
    if (operand != null) {
      operand.seek(position);
      // The collector must not free an automatic arena while its address is in use.
      Reference.reachabilityFence(operand);
    }
  }
}
