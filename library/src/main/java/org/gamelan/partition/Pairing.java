package org.gamelan.partition;

import org.gamelan.cursor.Cursor;
import org.gamelan.datatype.Data;
import org.gamelan.endpoint.Endpoint;
import org.gamelan.error.MpiException;
import org.gamelan.messaging.Context;
import org.gamelan.messaging.Envelope;
import org.gamelan.messaging.Operation;
import org.gamelan.messaging.Ranks;
import org.jspecify.annotations.Nullable;

/**
 * One end of a partitioned transfer. The n-th send that a rank sets up for a destination and a tag
 * pairs with the n-th receive there, so both ends derive a private context without a message. In
 * it, the sender's {@link Plan} travels once, and each piece has its number for a tag.
 */
final class Pairing {
  static final int MOST_PARTITIONS = 1 << 26;

  private static final long SALT = 0x70617274_6974696fL;

  final Endpoint endpoint;
  final Context context;
  final Data data;

  /** Open on all of the data. It is only asked, and never moved. */
  final Cursor whole = new Cursor();

  final @Nullable Thread owner;
  final int partitions;
  final int peer;
  private final boolean sends;
  private final int tag;

  Pairing(
      Endpoint endpoint,
      boolean sends,
      @Nullable Object buffer,
      int partitions,
      int peer,
      int tag) {
    if (!sends && (peer == Ranks.ANY_SOURCE || tag == Ranks.ANY_TAG)) {
      throw PartitionErrors.wildcard(peer == Ranks.ANY_SOURCE);
    }
    endpoint.checkAddress(sends, peer, tag);
    data = buffer == null ? Data.EMPTY : Data.of(buffer);
    if (partitions < 0 || partitions > MOST_PARTITIONS) {
      throw PartitionErrors.badCount(partitions);
    } else if (partitions == 0 ? data.count() != 0 : data.count() % partitions != 0) {
      throw PartitionErrors.uneven(data.count(), partitions);
    }
    whole.open(data, !sends);
    owner = whole.owner();
    if (!sends && endpoint.engine().checks()) {
      whole.refuseOverlap();
    }
    this.endpoint = endpoint;
    this.partitions = partitions;
    this.peer = peer;
    this.sends = sends;
    this.tag = tag;
    long ordinal = endpoint.nextPairing(sends, peer, tag);
    context = endpoint.context().derive(Context.deriveId(Context.deriveId(SALT, tag), ordinal));
  }

  boolean isWithNobody() {
    return peer == Ranks.PROC_NULL;
  }

  int tag() {
    return tag;
  }

  long partitionBytes() {
    return partitions == 0 ? 0 : data.bytes() / partitions;
  }

  /** Throws unless there is such a partition, and this thread may touch it. */
  void checkPartition(int partition) {
    if (partition < 0 || partition >= partitions) {
      throw PartitionErrors.noSuchPartition(partition, partitions);
    } else if (owner != null && !owner.equals(Thread.currentThread())) {
      throw PartitionErrors.confined(owner);
    }
  }

  /** Opens a cursor on one piece of this end's buffer. */
  void open(Cursor cursor, Plan plan, int piece) {
    long offset = piece * plan.pieceBytes();
    cursor.open(data, !sends);
    cursor.narrow(offset, Math.min(plan.pieceBytes(), plan.bytes() - offset));
  }

  /** The transfer as reports on a rank that stalls show it. */
  Envelope envelope() {
    return new Envelope(sends, endpoint.context().id(), peer, tag, 0, data.bytes());
  }

  static void throwFirstFailure(Operation... pieces) {
    for (Operation piece : pieces) {
      MpiException failure = piece.failure();
      if (failure != null) {
        throw failure;
      }
    }
  }
}
