package org.gamelan.dialect;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;
import org.jspecify.annotations.Nullable;

/** Mistakes in arguments that have the standard's shape, or MPJ's. */
final class ArgumentErrors {
  private ArgumentErrors() {}

  static MpiException badRange(int index, int length) {
    return new MpiException(
        ErrorClass.ARG,
        "range %d has %d numbers. Give three: first, last and stride.".formatted(index, length));
  }

  static MpiException tooFew(String what, int length, long needed) {
    return new MpiException(
        ErrorClass.ARG,
        "the array of %s has %d entries, but %d are needed at this rank. Give a longer one."
            .formatted(what, length, needed));
  }

  static MpiException countsOfRemoteGroup(int length, int size) {
    return new MpiException(
        ErrorClass.ARG,
        ("the array of counts has %d entries, but the local group has %d ranks. Give one for each:"
                + " they split the remote group's reduction among the local group.")
            .formatted(length, size));
  }

  static MpiException badIndex(int node, int index, int start, int edges) {
    return new MpiException(
        ErrorClass.ARG,
        "index[%d] is %d. It is the number of edges up to that node, so give %d to %d."
            .formatted(node, index, start, edges));
  }

  static MpiException notObjects(@Nullable Object buffer) {
    return new MpiException(
        ErrorClass.BUFFER,
        "MPI.OBJECT takes an array of objects, but the buffer is %s. Put it in one: new Object[] {value}."
            .formatted(buffer == null ? "null" : "a " + buffer.getClass().getTypeName()));
  }

  static MpiException negativeCount(long count) {
    return new MpiException(ErrorClass.COUNT, "the count is " + count + ". Give zero or more.");
  }

  static MpiException outside(@Nullable Object[] array, long low, long high) {
    return new MpiException(
        ErrorClass.BUFFER,
        ("the offset and the count reach elements %d to %d of a %s of length %d. With MPI.OBJECT"
                + " they count objects, such as the rows of a matrix.")
            .formatted(low, high - 1, array.getClass().getTypeName(), array.length));
  }

  static MpiException tooManyObjects(int sent, int room) {
    return new MpiException(
        ErrorClass.TRUNCATE,
        "%d objects were sent, but the buffer holds %d. Enlarge it, or probe for the count first."
            .formatted(sent, room));
  }

  static MpiException cannotHold(@Nullable Object[] array, Object value) {
    return new MpiException(
        ErrorClass.TYPE,
        "a %s cannot hold a %s. Give an array of that class, or an Object[]."
            .formatted(array.getClass().getTypeName(), value.getClass().getTypeName()));
  }

  static MpiException operandsDiffer(int one, int other) {
    return new MpiException(
        ErrorClass.NOT_SAME,
        "the ranks reduce %d and %d objects. Give all the same count.".formatted(one, other));
  }

  static MpiException noPackedObjects(long position) {
    return new MpiException(
        ErrorClass.TYPE,
        "no objects were packed at position %d. Unpack in the order of packing."
            .formatted(position));
  }
}
