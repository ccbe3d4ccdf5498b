package org.gamelan.reduction.kernel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.Set;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.os.Raw;
import org.jspecify.annotations.Nullable;

/**
 * MINLOC and MAXLOC. Equal values, zeros of either sign among them, go to the lower index. NaN
 * beats every number, as it does in MIN and MAX.
 */
final class LocationReducer extends Reducer {
  private static final Set<Basic> SIGNED =
      EnumSet.of(Basic.BYTE, Basic.SHORT, Basic.INT, Basic.LONG, Basic.FLOAT, Basic.DOUBLE);

  private final boolean minimum;
  private final Basic value;
  private final Basic index;

  private LocationReducer(Predefined operation, Basic value, Basic index) {
    super(operation.code(), true, value.size() + index.size());
    this.minimum = operation == Predefined.MINLOC;
    this.value = value;
    this.index = index;
  }

  /** The reducer for a type that is two signed numbers, or null for any other. */
  static @Nullable Reducer of(Predefined operation, Datatype pair) {
    if (pair.elements(pair.size()).orElse(0) != 2) {
      return null;
    }
    var basics = new ArrayList<Basic>();
    pair.layout().shape().walk(0, 0, pair.size(), (_, _, _, basic) -> basics.add(basic));
    return SIGNED.containsAll(basics)
        ? new LocationReducer(operation, basics.getFirst(), basics.getLast())
        : null;
  }

  @Override
  public void combine(long left, long right, long out, long bytes) {
    for (long at = 0; at < bytes; at += unit()) {
      long winner = beats(left + at, right + at) ? left : right;
      if (winner != out) {
        MemorySegment.copy(Raw.ALL, winner + at, Raw.ALL, out + at, unit());
      }
    }
  }

  private boolean beats(long one, long other) {
    long mine = order(value, one, minimum);
    long theirs = order(value, other, minimum);
    return mine == theirs
        ? order(index, one + value.size(), true) < order(index, other + value.size(), true)
        : (mine < theirs) == minimum;
  }

  /** A long that sorts as the number does. */
  private static long order(Basic basic, long address, boolean nanFirst) {
    if (basic == Basic.DOUBLE || basic == Basic.FLOAT) {
      return order(ComplexProduct.load(address, basic.size()), nanFirst);
    }
    return switch (basic.size()) {
      case Byte.BYTES -> Raw.ALL.get(JAVA_BYTE, address);
      case Short.BYTES -> Raw.ALL.get(JAVA_SHORT_UNALIGNED, address);
      case Integer.BYTES -> Raw.getInt(address);
      default -> Raw.getLong(address);
    };
  }

  private static long order(double number, boolean nanFirst) {
    if (Double.isNaN(number)) {
      return nanFirst ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
    long bits = Double.doubleToRawLongBits(number);
    return bits < 0 ? Long.MIN_VALUE - bits : bits;
  }
}
