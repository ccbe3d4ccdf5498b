package mpi;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** The mistakes that only this API allows. */
final class DialectErrors {
  private DialectErrors() {}

  static MpiException noLauncher() {
    return new MpiException(
        ErrorClass.OTHER,
        "no launcher started this program. Run it with \"mpjrun -np 4 MainClass\", or give the JVM"
            + " -Dgamelan.np=4.");
  }

  static MpiException notStarted() {
    return new MpiException(
        ErrorClass.OTHER, "MPI has not started. Call MPI.Init(args) before this.");
  }

  static MpiException finished(String place) {
    return new MpiException(
        ErrorClass.OTHER,
        "MPI.Finalize was called at "
            + place
            + ". Move it after this call, or call MPI.Init again.");
  }

  static MpiException notMember(String place) {
    return new MpiException(
        ErrorClass.COMM,
        "this rank is not a member of the communicator: it is not in the group that was given to"
            + " Create at "
            + place
            + ". Check that group, or use the communicator only where Rank() is not MPI.UNDEFINED.");
  }

  static MpiException missing(ErrorClass kind, String what) {
    return new MpiException(kind, "this rank needs the " + what + ", which is null. Give one.");
  }

  static MpiException wrongArray(@Nullable Object buffer, Element element) {
    String given = buffer == null ? "null" : "a " + buffer.getClass().getTypeName();
    String remedy =
        buffer instanceof Object[]
            ? "Send rows and objects as MPI.OBJECT, with the offset and the count in rows."
            : "Give an array of that type, even for one value, or the datatype of this array.";
    return new MpiException(
        ErrorClass.BUFFER,
        "MPI.%s needs an array of %s, but the buffer is %s. %s"
            .formatted(element, element.arrayClass.getComponentType(), given, remedy));
  }

  static MpiException objectsAndPrimitives() {
    return new MpiException(
        ErrorClass.TYPE,
        "one buffer is of MPI.OBJECT and the other is not. Give both the same type of element.");
  }

  static MpiException mixedStruct(Element one, Element other) {
    return new MpiException(
        ErrorClass.TYPE,
        "the struct has both MPI.%s and MPI.%s, but an array holds one type. Use Pack, or MPI.OBJECT."
            .formatted(one, other));
  }

  static MpiException predefinedOnObjects(Object op) {
    return new MpiException(
        ErrorClass.OP,
        "MPI.%s is not defined on MPI.OBJECT. Give an Op made from a User_function.".formatted(op));
  }

  static MpiException noSuchKey(int key) {
    return new MpiException(
        ErrorClass.KEYVAL, "the key is " + key + ". Give MPI.TAG_UB, MPI.HOST or MPI.IO.");
  }

  static MpiException predefinedKey() {
    return new MpiException(
        ErrorClass.KEYVAL, "this API's attributes are all predefined. They can only be read.");
  }

  static MpiException tooLarge(long value) {
    return new MpiException(
        ErrorClass.VALUE_TOO_LARGE, value + " is too large for an int. Use smaller pieces.");
  }
}
