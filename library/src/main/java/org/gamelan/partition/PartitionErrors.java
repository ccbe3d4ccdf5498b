package org.gamelan.partition;

import org.gamelan.cursor.Cursor;
import org.gamelan.error.ErrorClass;
import org.gamelan.error.MpiException;

/** Mistakes with partitioned transfers. */
final class PartitionErrors {
  private PartitionErrors() {}

  static MpiException wildcard(boolean source) {
    return new MpiException(
        source ? ErrorClass.RANK : ErrorClass.TAG,
        "a partitioned receive pairs with one send for good, so it takes no wildcard. Name the "
            + (source ? "source." : "tag."));
  }

  static MpiException badCount(int partitions) {
    return new MpiException(
        ErrorClass.ARG,
        "the number of partitions is %d. Give 0 to %d."
            .formatted(partitions, Pairing.MOST_PARTITIONS));
  }

  static MpiException uneven(long items, int partitions) {
    return new MpiException(
        ErrorClass.COUNT,
        "the buffer's %d items do not make %d equal partitions. Give a number that divides them."
            .formatted(items, partitions));
  }

  static MpiException noSuchPartition(int partition, int partitions) {
    return new MpiException(
        ErrorClass.ARG,
        "there is no partition %d: this request has %d, counted from 0."
            .formatted(partition, partitions));
  }

  static MpiException backwards(int first, int last) {
    return new MpiException(
        ErrorClass.ARG,
        "the range goes from %d down to %d. Give the lower partition first."
            .formatted(first, last));
  }

  static MpiException notStarted() {
    return new MpiException(
        ErrorClass.REQUEST, "this request is not active. Start it before marking its partitions.");
  }

  static MpiException readyTwice(int partition) {
    return new MpiException(
        ErrorClass.ARG,
        "partition %d is ready already. Mark each partition once after each start."
            .formatted(partition));
  }

  static MpiException confined(Thread owner) {
    return new MpiException(
        ErrorClass.BUFFER,
        "the buffer is confined to the thread \"%s\". Allocate it from Arena.ofShared() or Arena.ofAuto()."
            .formatted(owner.getName()));
  }

  static MpiException cancel() {
    return new MpiException(
        ErrorClass.REQUEST, "a partitioned transfer cannot be cancelled. Complete it.");
  }

  static MpiException lengthsDiffer(Pairing from, long sent) {
    long room = from.data.bytes();
    return new MpiException(
        sent > room ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
        "rank %d sends %d bytes with tag %d, but the buffer holds %d. The two ends of a partitioned transfer must be equally long."
            .formatted(from.peer, sent, from.tag(), room));
  }

  static MpiException typesDiffer(Pairing from, Plan sent, String expected) {
    return new MpiException(
        ErrorClass.TYPE,
        "rank %d sends %s with tag %d, but the buffer holds %s. Give both ends the same types."
            .formatted(
                from.peer,
                Cursor.describe(sent.signature(), sent.bytes()).orElse("other types"),
                from.tag(),
                expected));
  }
}
