package mpi;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** The mistakes that only this API allows. */
final class DialectErrors {
  private DialectErrors() {}

  static MpiException notStarted() {
    return new MpiException(ErrorClass.OTHER, "MPI is not initialized. Call MPI.Init(args) first.");
  }

  static MpiException finished(String finalize) {
    return new MpiException(
        ErrorClass.OTHER,
        "MPI was finalized by " + finalize + ". Make that the program's last MPI call.");
  }

  static MpiException startedTwice() {
    return new MpiException(
        ErrorClass.OTHER,
        "MPI is initialized already. Call MPI.Init once; MPI.isInitialized() tells if it has been.");
  }

  static MpiException threadLevel(int level) {
    return new MpiException(
        ErrorClass.ARG,
        "the thread level is " + level + ". Give one of the MPI.THREAD_ constants.");
  }

  static MpiException notMember(CallSite origin) {
    return new MpiException(
        ErrorClass.COMM,
        "this rank is not a member of the communicator: it got a null communicator from "
            + origin
            + ". Check the ranks that were given there, or test isNull() before using the result.");
  }

  static MpiException freed(ErrorClass kind, String what) {
    return new MpiException(kind, "this " + what + " has been freed. Free it after its last use.");
  }

  static MpiException predefined(ErrorClass kind, String what) {
    return new MpiException(
        kind, "this " + what + " is predefined. Free only those that the program has made.");
  }

  static MpiException missing(ErrorClass kind, String what) {
    return new MpiException(
        kind, "the " + what + " is null, but it counts at this rank. Give one.");
  }

  static MpiException infoNull() {
    return new MpiException(
        ErrorClass.INFO, "MPI.INFO_NULL holds no keys. Make an info with new Info().");
  }

  static MpiException noMessage() {
    return new MpiException(
        ErrorClass.REQUEST, "this Message holds no message. Call mProbe before each receive.");
  }

  static MpiException noSuchKey(int key, String kind) {
    return new MpiException(
        ErrorClass.KEYVAL,
        "the key is %d. Give one from %s.createKeyval(); predefined keys can only be read."
            .formatted(key, kind));
  }

  static MpiException notCopyable(Exception cause) {
    return new MpiException(
        ErrorClass.ARG,
        "the attribute's value cannot be copied (" + cause + "). Give a Serializable value.",
        cause);
  }

  static MpiException wrongTopology(String needed, String makers) {
    return new MpiException(
        ErrorClass.TOPOLOGY,
        "this communicator has no " + needed + ". Use one from " + makers + ".");
  }

  static MpiException negativeDegree(int source, int degree) {
    return new MpiException(
        ErrorClass.ARG, "degrees[%d] is %d. Give zero or more.".formatted(source, degree));
  }

  static MpiException splitType(int type) {
    return new MpiException(
        ErrorClass.ARG, "the split type is " + type + ". Give Comm.TYPE_SHARED or MPI.UNDEFINED.");
  }

  static MpiException tooLarge(long value) {
    return new MpiException(
        ErrorClass.VALUE_TOO_LARGE,
        "the result, " + value + ", does not fit an int. Work in smaller pieces.");
  }

  static MpiException raisedByProgram(int code) {
    ErrorClass errorClass = ErrorCodes.errorClass(code);
    return new MpiException(
        errorClass, "the program raised error " + code + " (" + errorClass.description() + ").");
  }

  /** A warning's words. */
  static String cast(Object buffer, org.gamelan.datatype.Datatype type) {
    return ("gave the datatype %s with a buffer of other elements (%s), whose bytes were taken as they"
            + " lie. Use the datatype of the buffer's elements.")
        .formatted(
            type, buffer.getClass().getSimpleName().replaceAll("^(Direct|Heap)|[RUSB]+$", ""));
  }

  static MpiException spawnArrays() {
    return new MpiException(
        ErrorClass.ARG,
        "a command is null, or an array is shorter than the commands. Give each command its count, arguments and info.");
  }
}
