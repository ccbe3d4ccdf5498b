package mpi;

import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** The mistakes with windows that only this API allows. */
final class WinErrors {
  private WinErrors() {}

  static MpiException size(int size, int capacity, int elementBytes) {
    return new MpiException(
        ErrorClass.SIZE,
        "the window's size is %d elements (%d bytes), but its buffer has %d elements (%d bytes). The size counts the buffer's elements, not bytes: give 0 to %d."
            .formatted(
                size,
                (long) size * elementBytes,
                capacity,
                (long) capacity * elementBytes,
                capacity));
  }

  static MpiException flavor(int flavor) {
    return new MpiException(
        ErrorClass.ARG,
        "the flavor is " + flavor + ". Give Win.FLAVOR_PRIVATE or Win.FLAVOR_SHARED.");
  }

  static MpiException lockType(int type) {
    return new MpiException(
        ErrorClass.LOCKTYPE,
        "the lock type is "
            + type
            + ". Give MPI.LOCK_EXCLUSIVE or MPI.LOCK_SHARED first, and then the rank.");
  }

  static MpiException assertion(int assertion) {
    return new MpiException(
        ErrorClass.ASSERT,
        "the assertion is " + assertion + ". Give 0, or MPI.MODE_NO constants joined with |.");
  }
}
