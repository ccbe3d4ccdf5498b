package org.gamelan.endpoint;

import org.gamelan.codec.Parcel;
import org.gamelan.cursor.Cursor;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Ranks;
import org.gamelan.messaging.Receive;

/** Mistakes in the arguments of point-to-point calls. */
final class EndpointErrors {
  private EndpointErrors() {}

  static MpiException badRank(String role, int rank, int size) {
    return new MpiException(
        ErrorClass.RANK,
        "the %s is %d, but the ranks of this communicator are 0 to %d. %s"
            .formatted(
                role,
                rank,
                size - 1,
                size == 1
                    ? "Start the program with mpiexec -n N to have more."
                    : "Give one of those, or PROC_NULL for nobody."));
  }

  static MpiException badTag(int tag, boolean receiving) {
    return new MpiException(
        ErrorClass.TAG,
        "the tag is %d. Give one from 0 to %d%s."
            .formatted(tag, Integer.MAX_VALUE, receiving ? ", or ANY_TAG" : ""));
  }

  static MpiException freed() {
    return new MpiException(
        ErrorClass.COMM,
        "this communicator has been freed, or closed with its session or its Mpi. Free it after its last use.");
  }

  static MpiException receivesOverlap(long bytes, int source, int tag) {
    return new MpiException(
        ErrorClass.BUFFER,
        ("%d bytes of the buffer belong to a receive from %s with %s that is still pending. Wait for"
                + " that one first, or give each receive memory of its own.")
            .formatted(
                bytes,
                source == Ranks.ANY_SOURCE ? "any rank" : "rank " + source,
                tag == Ranks.ANY_TAG ? "any tag" : "tag " + tag));
  }

  static MpiException exchangeOverlaps() {
    return new MpiException(
        ErrorClass.BUFFER,
        "the send and receive buffers overlap, so what arrives could overwrite what has not left."
            + " Use two buffers, or the call that replaces one buffer's contents.");
  }

  static MpiException messageReceived() {
    return new MpiException(
        ErrorClass.REQUEST, "this message has been received already. Probe for the next one.");
  }

  static MpiException notAnObject(Receive message, Class<?> expected) {
    String mistake =
        expected == Parcel.class
            ? "objects. Give the same datatype on both ranks."
            : "a %s. Send the object with sendObject, or receive the data into a buffer."
                .formatted(expected.getTypeName());
    return new MpiException(
        ErrorClass.TYPE,
        "rank %d sent plain data (%s) with tag %d, which is not %s"
            .formatted(
                message.source(),
                Cursor.describe(message.signature(), message.length())
                    .orElse(message.length() + " bytes"),
                message.tag(),
                mistake));
  }

  static MpiException negativeBuffer(long bytes) {
    return new MpiException(
        ErrorClass.BUFFER, "the buffer's size is %d. Give zero or more bytes.".formatted(bytes));
  }

  static MpiException bufferAttached() {
    return new MpiException(ErrorClass.BUFFER, "a buffer is attached already. Detach that first.");
  }

  static MpiException bufferFull(long bytes, long inUse, long capacity) {
    return new MpiException(
        ErrorClass.BUFFER,
        ("the message takes %d bytes, but the attached buffer has %d, of which %d are in use."
                + " Attach a larger one.")
            .formatted(bytes, capacity, inUse));
  }
}
