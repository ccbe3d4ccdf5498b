package org.gamelan.collective.call;

import org.gamelan.reduction.Op;
import org.gamelan.reduction.kernel.Reducer;

/** A collective's kind, operation and root in the one int that travels with its data. */
@SuppressWarnings("EnumOrdinal") // All ranks run the same library.
public final class Detail {
  private static final int FIELD_BITS = 5;
  private static final int FIELD = (1 << FIELD_BITS) - 1;
  private static final int SHORT_OP_BITS = 4;
  private static final int SHORT_OP = (1 << SHORT_OP_BITS) - 1;
  private static final int SHORT_ROOT = 63;

  /** The low bits of the root all set: an intercommunicator's ranks name their root differently. */
  static final int NO_ROOT = -1;

  /** Of a message that stands in for the data of a rank at which the call has failed. */
  public static final int FAILED = -1;

  /** Of a barrier. */
  public static final int BARRIER = of(Kind.BARRIER, 0, NO_ROOT);

  private Detail() {}

  static int of(Kind kind, int opCode, int root) {
    return (root << FIELD_BITS | opCode) << FIELD_BITS | kind.ordinal();
  }

  static boolean reduces(int detail) {
    return (detail >> FIELD_BITS & FIELD) != 0;
  }

  /** In 15 bits, never all set, for a root below 64. */
  public static int abridged(int detail) {
    int op = (detail >> FIELD_BITS) & SHORT_OP;
    int root = (detail >> (2 * FIELD_BITS)) & SHORT_ROOT;
    return (root << SHORT_OP_BITS | op) << FIELD_BITS | (detail & FIELD);
  }

  /** The inverse of {@link #abridged}. */
  public static int unabridged(int bits) {
    Kind kind = Kind.values()[bits & FIELD];
    int op = (bits >> FIELD_BITS) & SHORT_OP;
    return of(
        kind,
        op == SHORT_OP ? Reducer.USER_CODE : op,
        kind.hasRoot() ? bits >> (FIELD_BITS + SHORT_OP_BITS) : NO_ROOT);
  }

  /** In words, such as "reduce with SUM and root 2". */
  public static String describe(int detail) {
    int op = (detail >> FIELD_BITS) & FIELD;
    int root = detail >> (2 * FIELD_BITS);
    String text = Kind.values()[detail & FIELD].call();
    if (op != 0) {
      text += " with " + Op.describe(op);
    }
    return root == NO_ROOT ? text : text + (op == 0 ? " with root " : " and root ") + root;
  }
}
