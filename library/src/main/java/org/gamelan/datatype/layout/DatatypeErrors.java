package org.gamelan.datatype.layout;

import static org.gamelan.error.ErrorClass.ARG;
import static org.gamelan.error.ErrorClass.COUNT;
import static org.gamelan.error.ErrorClass.INTERN;
import static org.gamelan.error.ErrorClass.TYPE;
import static org.gamelan.error.ErrorClass.VALUE_TOO_LARGE;

import org.gamelan.error.MpiException;

/** What can be wrong with a datatype or its description. */
public final class DatatypeErrors {
  private DatatypeErrors() {}

  static MpiException tooDeep(int limit) {
    return new MpiException(
        TYPE,
        "the datatype nests more than "
            + limit
            + " levels deep. List its blocks in one struct or indexed type.");
  }

  public static MpiException overflow(String what) {
    return new MpiException(
        VALUE_TOO_LARGE,
        "the size or a bound of this " + what + " passes 2^63 bytes. Check counts and strides.");
  }

  public static MpiException negative(String what, long value) {
    return new MpiException(COUNT, what + " is " + value + ". It must be 0 or more.");
  }

  public static MpiException notPositive(String what, long value) {
    return new MpiException(ARG, what + " is " + value + ". It must be 1 or more.");
  }

  public static MpiException lengthsDiffer(
      String first, int firstLength, String other, int length) {
    return new MpiException(
        ARG,
        "there are %d %s but %d %s. Give as many of each."
            .formatted(firstLength, first, length, other));
  }

  public static MpiException outsideArray(int dimension, long size, long subsize, long start) {
    return new MpiException(
        ARG,
        ("in dimension %d, %d elements from index %d do not fit in the array's %d. Lower the start"
                + " or the subsize.")
            .formatted(dimension, subsize, start, size));
  }

  public static MpiException wrongGrid(String grid, int processes, int rank) {
    return new MpiException(
        ARG,
        ("the grid is %s, for rank %d of %d processes. Its sizes must multiply to the number of"
                + " processes, and the rank must be one of them.")
            .formatted(grid, rank, processes));
  }

  public static MpiException blocksTooSmall(int dimension, long size, long block, int processes) {
    return new MpiException(
        ARG,
        ("in dimension %d, %d blocks of %d do not cover %d elements. Enlarge the blocks, or"
                + " distribute them cyclically.")
            .formatted(dimension, processes, block, size));
  }

  public static MpiException undistributed(int dimension, int processes) {
    return new MpiException(
        ARG,
        "dimension %d is not distributed, but the grid has %d processes along it. Give it 1."
            .formatted(dimension, processes));
  }

  public static MpiException missing() {
    return new MpiException(TYPE, "the datatype is null. Pass one, such as Datatype.DOUBLE.");
  }

  public static MpiException uncommitted(Object type) {
    return new MpiException(
        TYPE, "the datatype (" + type + ") is not committed. Call commit() before using it.");
  }

  public static MpiException freed(Object type) {
    return new MpiException(
        TYPE, "the datatype (" + type + ") has been freed. Free it only after its last use.");
  }

  public static MpiException permanent(Object type) {
    return new MpiException(
        TYPE, "the datatype " + type + " belongs to the library. Free only types that you built.");
  }

  public static MpiException overlapping(Object type, String overlap) {
    return new MpiException(
        TYPE,
        "the datatype (%s) cannot receive, because %s. Correct its displacements or its extent."
            .formatted(type, overlap));
  }

  public static MpiException garbled(int bytes, Throwable cause) {
    return new MpiException(
        INTERN,
        "the " + bytes + " bytes that describe another rank's datatype are garbled.",
        cause);
  }

  public static MpiException noSuchSize(Object typeClass, int size) {
    return new MpiException(
        ARG, "no " + typeClass + " type has " + size + " bytes. Use the size of a Java primitive.");
  }

  public static MpiException unsuitableRecord(Class<?> type, String reason) {
    return new MpiException(
        TYPE,
        type.getTypeName()
            + " cannot be a datatype: "
            + reason
            + ". Use a record whose components are primitives, or other such records.");
  }

  public static MpiException inaccessibleRecord(Class<?> type, Throwable cause) {
    return new MpiException(
        TYPE,
        "the record %s cannot be reached: %s. Add \"opens %s to org.gamelan;\" to its module."
            .formatted(type.getName(), cause.getMessage(), type.getPackageName()),
        cause);
  }

  public static MpiException unsuitableLayout(Object layout, String reason) {
    return new MpiException(TYPE, "the layout " + layout + " cannot be a datatype: " + reason);
  }
}
