package org.gamelan.reduction.kernel;

import java.util.function.LongBinaryOperator;
import org.gamelan.datatype.Datatype;
import org.gamelan.datatype.layout.Basic;
import org.gamelan.os.Raw;

/** A user's function of two ints, longs or doubles, which it sees as their bits. */
public final class ElementFunction extends UserReducer implements Operation {
  private final Basic element;
  private final LongBinaryOperator function;

  public ElementFunction(Basic element, LongBinaryOperator function, boolean commutative) {
    super(commutative, element.size());
    this.element = element;
    this.function = function;
  }

  @Override
  public Reducer reducer(Datatype type) {
    int basics = type.layout().shape().basics();
    for (; basics != 0; basics &= basics - 1) {
      Basic basic = Basic.first(basics);
      if (basic.carrier() != element.carrier() || basic.size() != element.size()) {
        throw ReductionErrors.notDefined("this user operation", type, element.carrier() + "s");
      }
    }
    return this;
  }

  @Override
  void apply(long left, long right, long out, long bytes) {
    if (unit() == Integer.BYTES) {
      for (long at = 0; at < bytes; at += Integer.BYTES) {
        Raw.setInt(
            out + at, (int) function.applyAsLong(Raw.getInt(left + at), Raw.getInt(right + at)));
      }
    } else {
      for (long at = 0; at < bytes; at += Long.BYTES) {
        Raw.setLong(
            out + at, function.applyAsLong(Raw.getLong(left + at), Raw.getLong(right + at)));
      }
    }
  }
}
