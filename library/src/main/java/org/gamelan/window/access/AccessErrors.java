package org.gamelan.window.access;

import static org.gamelan.error.ErrorClass.COUNT;
import static org.gamelan.error.ErrorClass.OP;
import static org.gamelan.error.ErrorClass.RANK;
import static org.gamelan.error.ErrorClass.RMA_RANGE;
import static org.gamelan.error.ErrorClass.TRUNCATE;
import static org.gamelan.error.ErrorClass.TYPE;
import static org.gamelan.error.ErrorClass.WIN;

import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Datatype;
import org.gamelan.error.MpiException;
import org.gamelan.reduction.Op;
import org.jspecify.annotations.Nullable;

/** What can be wrong with an access to a window. */
public final class AccessErrors {
  private AccessErrors() {}

  static MpiException outside(
      Bounds window, long displacement, long count, Datatype type, long low, long high) {
    String access =
        "%s at displacement %d (in units of %d bytes) would reach from byte %d to byte %d"
            .formatted(items(count, type), displacement, window.unit(), low, high);
    if (window.bytes() == Bounds.ATTACHED) {
      return new MpiException(RMA_RANGE, access + ". Use the address that attach gave the target.");
    }
    String advice =
        low >= 0 && high <= window.capacity()
            ? "Its memory has %d bytes: check the unit of the size that the window was made with."
                .formatted(window.capacity())
            : "Check the count, and that the displacement is in the target's units.";
    return new MpiException(
        RMA_RANGE,
        "%s, but the window of rank %d has %d bytes. %s"
            .formatted(access, window.rank(), window.bytes(), advice));
  }

  static MpiException farOutside(Bounds window, long displacement, long count, Datatype type) {
    return new MpiException(
        RMA_RANGE,
        "%s at displacement %d would lie more than 2^63 bytes from the window of rank %d. Check both numbers."
            .formatted(items(count, type), displacement, window.rank()));
  }

  static MpiException unattached(
      int rank, long count, Datatype type, long low, long high, long start, long end) {
    String nearest =
        end == 0
            ? "has nothing attached there"
            : "has attached only from %d to %d there".formatted(start, end);
    return new MpiException(
        RMA_RANGE,
        "%s would reach from address %d to %d, but rank %d %s. Stay within one attached piece."
            .formatted(items(count, type), low, high, rank, nearest));
  }

  static MpiException wrongElements(Bounds window, Datatype type) {
    return new MpiException(
        TYPE,
        "the window of rank %d holds %s elements, but the access is to %s. Use data of the window's type, or a window of bytes for mixed data."
            .formatted(window.rank(), window.element(), type));
  }

  static MpiException badCount(long count, Datatype type) {
    return new MpiException(
        COUNT,
        "the target's count is %d items of %s. It must be 0 or more, and span under 2^63 bytes."
            .formatted(count, type));
  }

  static MpiException tooLong(Cursor origin, long count, Datatype type) {
    return new MpiException(
        TRUNCATE,
        "the origin has %s, but the target is only %s (%d bytes). Make the two counts agree."
            .formatted(contents(origin), items(count, type), count * type.size()));
  }

  static MpiException noRoom(Cursor result, long count, Datatype type) {
    return new MpiException(
        TRUNCATE,
        "the target is %s (%d bytes), but the buffer for it holds only %s. Make the two counts agree."
            .formatted(items(count, type), count * type.size(), contents(result)));
  }

  static MpiException typesDiffer(Cursor buffer, Cursor target, long bytes) {
    return new MpiException(
        TYPE,
        "the buffer is %s (%s), but the target is %s (%s). Use the same elements on both sides."
            .formatted(
                buffer.describeSignature(bytes),
                buffer.type(),
                target.describeSignature(bytes),
                target.type()));
  }

  static MpiException mixed(Datatype type) {
    return new MpiException(
        TYPE,
        "an atomic access needs elements of one predefined type, but %s mixes several. Access each kind by itself."
            .formatted(type));
  }

  static MpiException badOp(@Nullable Op op) {
    return new MpiException(
        OP,
        "the operation is %s. A window takes the constants of Op, and NO_OP only where it fetches."
            .formatted(op));
  }

  public static MpiException notOneElement(Datatype type, String wanted) {
    return new MpiException(
        TYPE, "the datatype is %s, but this call takes %s.".formatted(type, wanted));
  }

  public static MpiException notAnInt(Bounds window, long value) {
    return new MpiException(
        TYPE,
        "the window of rank %d holds ints, but the value is %d. Use a window of longs."
            .formatted(window.rank(), value));
  }

  public static MpiException badRank(int rank, int size) {
    return new MpiException(
        RANK,
        "the target is rank %d, but the window's ranks are 0 to %d. Use one of those."
            .formatted(rank, size - 1));
  }

  public static MpiException targetFinalized(int rank) {
    return new MpiException(
        WIN,
        "rank %d of the window has finalized, so its memory is gone. Close the window on every rank first."
            .formatted(rank));
  }

  private static String items(long count, Datatype type) {
    return count + (count == 1 ? " item of " : " items of ") + type;
  }

  private static String contents(Cursor buffer) {
    return buffer.size() == 0
        ? "no data"
        : "%s (%d bytes)".formatted(buffer.describeSignature(buffer.size()), buffer.size());
  }
}
