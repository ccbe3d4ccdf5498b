package org.gamelan.cursor;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Moves the runs of an array of records, addressed without their padding. A record is constructed
 * only when all of its bytes have come, so that its constructor never sees half of the values.
 */
final class RecordMover extends ElementMover {
  @SuppressWarnings("ArrayRecordComponent")
  private record Unfinished(byte[] bytes, BitSet arrived) {}

  private final Object[] records;
  private final RecordCodec codec;
  private final Map<Long, Unfinished> unfinished = new HashMap<>();

  RecordMover(Object[] records, int size) {
    this.records = records;
    codec = RecordCodecs.ALL.get(records.getClass().getComponentType());
    width = size;
  }

  @Override
  void stage(long index, long step, int count, int position, int spacing, boolean toStage) {
    if (toStage) {
      codec.write(records, (int) index, (int) step, count, stage, position, spacing);
    } else {
      codec.read(records, (int) index, (int) step, count, stage, position, spacing);
    }
  }

  @Override
  void patch(long index, int skip, int bytes) {
    Unfinished one =
        unfinished.computeIfAbsent(index, _ -> new Unfinished(new byte[width], new BitSet()));
    System.arraycopy(stage, skip, one.bytes, skip, bytes);
    one.arrived.set(skip, skip + bytes);
    if (one.arrived.cardinality() == width) {
      unfinished.remove(index);
      codec.read(records, (int) index, 0, 1, one.bytes, 0, 0);
    }
  }
}
