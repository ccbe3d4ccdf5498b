package org.gamelan.messaging;

import org.gamelan.codec.Encoder;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** What can go wrong with a message once it is under way. */
public final class MessagingErrors {
  private MessagingErrors() {}

  static MpiException truncated(Receive receive, String sent) {
    if (isObjectForPlainBuffer(receive)) {
      return objectForPlainBuffer(receive);
    }
    return error(
        ErrorClass.TRUNCATE,
        "rank %d sent %s with tag %d, but the buffer holds %s. Enlarge it, or probe for the size"
            + " first.",
        receive.source,
        sent,
        receive.tag,
        receive.cursor.size() == 0
            ? "nothing"
            : receive.cursor.describeSignature(receive.cursor.size()));
  }

  static MpiException typesDiffer(Receive receive, String sent) {
    if (isObjectForPlainBuffer(receive)) {
      return objectForPlainBuffer(receive);
    }
    return error(
        ErrorClass.TYPE,
        "rank %d sent %s with tag %d, but the buffer expects %s. Use the same sequence of basic"
            + " types on both sides, or BYTE.",
        receive.source,
        sent,
        receive.tag,
        receive.cursor.describeSignature(receive.cursor.size()));
  }

  private static boolean isObjectForPlainBuffer(Receive receive) {
    return Encoder.isParcel(receive.signature) && !Encoder.isParcel(receive.cursor.signature());
  }

  private static MpiException objectForPlainBuffer(Receive receive) {
    return error(
        ErrorClass.TYPE,
        "rank %d sent an object with tag %d, but the buffer is for plain data. Use the calls for"
            + " objects on both sides, or on neither.",
        receive.source,
        receive.tag);
  }

  static MpiException senderBroke(Receive receive) {
    return error(
        ErrorClass.BUFFER,
        "rank %d could not read the buffer of its message with tag %d. See that rank's error.",
        receive.source,
        receive.tag);
  }

  static MpiException receiverFinalized(Send send) {
    return error(
        ErrorClass.OTHER,
        "rank %d finalized without receiving this message of %d bytes with tag %d. Give every send"
            + " a matching receive.",
        send.destination,
        send.cursor.size(),
        send.tag);
  }

  static MpiException memoryGone(@Nullable Throwable cause) {
    return new MpiException(
        ErrorClass.BUFFER,
        "the memory of this message was closed, on one side or the other, while it was being"
            + " copied. Keep the arena open until the request has completed.",
        cause);
  }

  static MpiException confined(Thread owner) {
    return error(
        ErrorClass.BUFFER,
        "the buffer is confined to thread \"%s\", so only that thread can complete this request."
            + " Wait for it there, or allocate from Arena.ofShared() or Arena.ofAuto().",
        owner.getName());
  }

  static MpiException interrupted() {
    return error(
        ErrorClass.PENDING,
        "the thread was interrupted while it waited. No message is lost: clear the interrupt and"
            + " call again to go on.");
  }

  static MpiException finalized() {
    return error(
        ErrorClass.OTHER,
        "MPI has been finalized. Make this call before closing or finalizing it.");
  }

  public static MpiException internal(Throwable cause) {
    return new MpiException(
        cause instanceof OutOfMemoryError ? ErrorClass.NO_MEM : ErrorClass.INTERN,
        "this rank cannot go on after " + cause,
        cause);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static MpiException error(ErrorClass errorClass, String format, Object... values) {
    return new MpiException(errorClass, format.formatted(values));
  }
}
