package org.gamelan.codec;

import java.io.NotSerializableException;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Why an object could not be sent or received. */
public final class CodecErrors {
  private CodecErrors() {}

  static MpiException notSerializable(NotSerializableException cause) {
    return new MpiException(
        ErrorClass.TYPE,
        ("the object is, or holds, a %s, which cannot be sent. Make that class Serializable or a"
                + " record in an open package, or make the field that holds it transient.")
            .formatted(cause.getMessage()),
        cause);
  }

  static MpiException cannotWrite(Throwable cause) {
    return new MpiException(ErrorClass.TYPE, "serializing the object threw " + cause, cause);
  }

  static MpiException cannotRead(Throwable cause) {
    return new MpiException(ErrorClass.TYPE, "rebuilding the object threw " + cause, cause);
  }

  static MpiException holdsItself(Class<?> type) {
    return new MpiException(
        ErrorClass.TYPE,
        "a %s holds itself, and a record cannot be rebuilt so. Make it a Serializable class."
            .formatted(type.getTypeName()));
  }

  static MpiException tooDeep() {
    return new MpiException(
        ErrorClass.TYPE,
        "the object is nested too deeply for this thread's stack. Send a long chain of nodes as a"
            + " List or an array, or raise the stack size with -Xss.");
  }

  /** For the objects of one call, which must fit one array. */
  public static MpiException tooLarge(long bytes) {
    return new MpiException(
        ErrorClass.COUNT,
        ("the objects take at least %d bytes, and one call takes at most %d. Send them in parts, or"
                + " as buffers, which have no limit.")
            .formatted(bytes, Output.MOST_BYTES));
  }

  static MpiException noRoom(long bytes, OutOfMemoryError cause) {
    return new MpiException(
        ErrorClass.NO_MEM,
        "the heap has no room for the %d bytes that were sent. Raise its size with -Xmx."
            .formatted(bytes),
        cause);
  }

  static MpiException wrongClass(Class<?> sent, Class<?> expected) {
    String hint =
        sent.getName().equals(expected.getName())
            ? "They come from different class loaders: load the class once."
            : "Ask for the class that is sent, or one of its supertypes.";
    return new MpiException(
        ErrorClass.TYPE,
        "the object that was sent is a %s, but this call expects a %s. %s"
            .formatted(sent.getTypeName(), expected.getTypeName(), hint));
  }

  static MpiException noSuchClass(String name) {
    return new MpiException(
        ErrorClass.TYPE,
        "the object that was sent needs class %s, which this rank does not have. Give all ranks the same class path."
            .formatted(name));
  }

  static MpiException classDiffers(Class<?> type) {
    return new MpiException(
        ErrorClass.TYPE,
        "the sender's %s has other components than this rank's. Run the same version on all ranks."
            .formatted(type.getTypeName()));
  }

  static MpiException filtered(String className, @Nullable Throwable cause) {
    return new MpiException(
        ErrorClass.ACCESS,
        ("the JVM's serial filter rejected the object that was sent, at or after %s. If you trust"
                + " it, allow it in jdk.serialFilter.")
            .formatted(className),
        cause);
  }

  static MpiException notOneObject(int count) {
    return new MpiException(
        ErrorClass.COUNT,
        "the message holds %d objects, but this call takes one. Send them as one array."
            .formatted(count));
  }

  static MpiException garbled() {
    return new MpiException(
        ErrorClass.TYPE,
        "the data that was sent is not an object. Use the calls for objects on both sides, or on"
            + " neither.");
  }

  /** The error of a rank that is waiting for what another could not provide. */
  public static MpiException senderFailed(int rank, ErrorClass errorClass, String explanation) {
    return new MpiException(errorClass, "on rank %d, %s".formatted(rank, explanation));
  }
}
