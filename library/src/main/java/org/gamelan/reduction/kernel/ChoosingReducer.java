package org.gamelan.reduction.kernel;

import org.gamelan.os.Copy;
import org.gamelan.os.Raw;

/** REPLACE, whose result is its left operand, and NO_OP, whose result is its right. */
final class ChoosingReducer extends Reducer {
  private final boolean choosesLeft;

  ChoosingReducer(Predefined operation, int unit) {
    super(operation.code(), operation.commutative(), unit);
    this.choosesLeft = operation == Predefined.REPLACE;
  }

  @Override
  public void combine(long left, long right, long out, long bytes) {
    long chosen = choosesLeft ? left : right;
    if (chosen != out) {
      Copy.bulk(Raw.ALL, chosen, Raw.ALL, out, bytes);
    }
  }
}
