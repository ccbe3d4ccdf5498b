package org.gamelan.reduction.kernel;

import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** What can go wrong with a reduction. */
public final class ReductionErrors {
  private ReductionErrors() {}

  static MpiException notDefined(String operation, Datatype type, String domain) {
    return new MpiException(
        ErrorClass.OP,
        "%s is not defined on %s. It takes %s. For other data, make an operation with Op.of."
            .formatted(operation, type, domain));
  }

  static MpiException itemTooLarge(Datatype type) {
    return new MpiException(
        ErrorClass.OP,
        "one %s has %d bytes, but a user operation takes items of at most %d. Reduce more items of a smaller type."
            .formatted(type, type.size(), Integer.MAX_VALUE));
  }

  static MpiException tooSparse(Datatype type, long count, Throwable cause) {
    return new MpiException(
        ErrorClass.NO_MEM,
        "there is no memory to lay %d %s out for a user operation: each has extent %d and reaches from byte %d to %d. Reduce a denser type."
            .formatted(
                count, type, type.extent(), type.trueLowerBound(), type.layout().trueUpperBound()),
        cause);
  }

  static MpiException functionFailed(Throwable cause) {
    return new MpiException(
        ErrorClass.OP, "the function of a user operation threw " + cause, cause);
  }

  public static MpiException oneSidedOnly(String operation) {
    return new MpiException(
        ErrorClass.OP,
        operation + " is only for accumulating into a window. To copy data, use a broadcast.");
  }

  public static MpiException operandsDiffer(Cursor in, Cursor inout) {
    return new MpiException(
        in.size() == inout.size() ? ErrorClass.TYPE : ErrorClass.COUNT,
        "the operands must hold the same elements, but the first has %s and the second %s."
            .formatted(contents(in), contents(inout)));
  }

  private static String contents(Cursor operand) {
    return operand.size() == 0 ? "nothing" : operand.describeSignature(operand.size());
  }
}
