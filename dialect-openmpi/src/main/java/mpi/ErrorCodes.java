package mpi;

import java.util.Arrays;
import org.gamelan.error.ErrorClass;

/** Open MPI's numbers for the error classes. */
final class ErrorCodes {
  private ErrorCodes() {}

  /** The classes that are not named here stand at their numbers in the library's list. */
  @SuppressWarnings("EnumOrdinal")
  static int of(ErrorClass errorClass) {
    return switch (errorClass) {
      case IN_STATUS -> 18;
      case PENDING -> 19;
      case RMA_CONFLICT -> 46;
      case RMA_SYNC -> 47;
      case SERVICE -> 48;
      case SIZE -> 49;
      case SPAWN -> 50;
      case UNSUPPORTED_DATAREP -> 51;
      case UNSUPPORTED_OPERATION -> 52;
      case WIN -> 53;
      case RMA_RANGE -> 68;
      case RMA_ATTACH -> 69;
      case RMA_FLAVOR -> 70;
      case RMA_SHARED -> 71;
      case PROC_ABORTED -> 74;
      case PROC_FAILED -> 75;
      case PROC_FAILED_PENDING -> 76;
      case REVOKED -> 77;
      case SESSION -> 78;
      case VALUE_TOO_LARGE -> 79;
      case ERRHANDLER -> 80;
      default -> errorClass.ordinal();
    };
  }

  static ErrorClass errorClass(int code) {
    return Arrays.stream(ErrorClass.values())
        .filter(errorClass -> of(errorClass) == code)
        .findFirst()
        .orElse(ErrorClass.UNKNOWN);
  }
}
